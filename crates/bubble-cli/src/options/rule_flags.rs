//! The flags that override a level's rules. They are built from the kit's table of rules.

use bubble_core::{ColourSet, Rules};
use bubble_kit::level::colour::split_cells;
use bubble_kit::level::rules::{self, Changes, Flag, MAX_ANGLES, RULES, Rule, ValueType};
use bubble_kit::validate::Flaw;
use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::Value;

use crate::options::{self, UnmatchedColours};

const HEADING: &str = "Rules (these override each level's own)";

/// The rules' flags that were given.
#[derive(Clone, Default)]
pub struct RuleFlags {
    changes: Changes,
    /// The values of the flags that take colours, as they were typed.
    colours: Vec<(&'static Rule, Vec<String>)>,
    /// Whether any other flag was given.
    is_given: bool,
}

impl RuleFlags {
    pub const fn is_empty(&self) -> bool {
        !self.is_given && self.colours.is_empty()
    }

    /// Changes the rules whose flags were given. A flag's colours replace the level's own.
    pub fn apply(&self, rules: &mut Rules) {
        self.changes.apply(rules);
        for (rule, values) in &self.colours {
            if let Some(colours) = rule.colours_mut(rules) {
                *colours = values.iter().flat_map(|text| parse_colours(text)).flatten().collect();
            }
        }
    }

    /// The default rules, with the flags applied.
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        self.apply(&mut rules);
        rules
    }

    /// Starts to check that each flag that takes colours matches some level.
    pub fn unmatched_colours(&self) -> UnmatchedColours {
        let values = self.colours.iter().flat_map(|(rule, values)| {
            values.iter().filter_map(|text| Some((*rule, text.clone(), parse_colours(text).ok()?)))
        });
        UnmatchedColours(values.collect())
    }

    /// Removes the flags that take colours, and returns their values as they were typed. Use it
    /// with [`accept_tokens`].
    pub fn take_tokens(&mut self) -> Vec<(&'static Rule, Vec<String>)> {
        std::mem::take(&mut self.colours)
    }
}

/// Lets a flag that takes colours take a grid's tokens instead. Pass it to `Command::mut_args`.
pub fn accept_tokens(arg: Arg) -> Arg {
    match all_flags().find(|(rule, flag)| arg.get_id() == flag.name && rule.holds_colours()) {
        Some((_, flag)) => arg
            .value_parser(clap::value_parser!(String))
            .value_name(if flag.is_repeated { "TOKEN" } else { "TOKENS" })
            .allow_negative_numbers(true),
        None => arg,
    }
}

fn all_flags() -> impl Iterator<Item = (&'static Rule, &'static Flag)> {
    RULES.iter().flat_map(|rule| rule.flags.iter().map(move |flag| (rule, flag)))
}

/// Parses one colour, or a list of colours with or without commas between them.
fn parse_colours(text: &str) -> Result<Vec<u8>, &'static str> {
    let items: Vec<_> = text.split([',', ' ']).filter(|item| !item.is_empty()).collect();
    let cells = match items[..] {
        [] if text == "," => vec![text],
        [joined] => split_cells(joined).collect(),
        _ => items,
    };
    let colours = cells.into_iter().map(options::colour).collect::<Result<Vec<_>, _>>()?;
    // A word, such as `green`, would otherwise be read as its letters.
    let is_distinct = colours.iter().copied().collect::<ColourSet>().len() == colours.len();
    is_distinct.then_some(colours).ok_or("give each colour once, as one character, as in r,g,b")
}

/// The flag that turns a switch off. If both are given, the last one counts.
fn build_opposite(rule: &Rule, flag: &Flag) -> Option<Arg> {
    // clap wants names that last as long as the program.
    let name: &str = opposite(flag).leak();
    let arg = Arg::new(name)
        .long(name)
        .help(format!("The opposite of --{}", flag.name))
        .help_heading(HEADING)
        .action(ArgAction::SetTrue)
        .overrides_with(flag.name);
    (rule.value_type() == ValueType::Switch).then_some(arg)
}

fn opposite(flag: &Flag) -> String {
    format!("no-{}", flag.name)
}

fn build_arg(rule: &'static Rule, flag: &'static Flag) -> Arg {
    let rivals = rule.flags.iter().map(|other| other.name).filter(|&name| name != flag.name);
    let arg = Arg::new(flag.name)
        .long(flag.name)
        .help(help(rule, flag))
        .help_heading(HEADING)
        .conflicts_with_all(rivals);
    match rule.value_type() {
        ValueType::Switch => arg.action(ArgAction::SetTrue),
        ValueType::Number(range) => arg.value_name("N").value_parser(move |text: &str| {
            let number = text.parse().ok().filter(|number: &u32| range.contains(number));
            number.ok_or_else(|| format!("expected {}", rule.value_type()))
        }),
        ValueType::Degrees => arg.value_name("DEGREES").value_parser(move |text: &str| {
            let degrees = text.parse().ok().filter(|degrees: &f64| MAX_ANGLES.contains(degrees));
            degrees.ok_or_else(|| format!("expected {}", rule.value_type()))
        }),
        ValueType::Specials => arg,
        ValueType::Choice(names) => {
            arg.value_name("FROM").value_parser(PossibleValuesParser::new(names))
        }
        ValueType::Colours if flag.is_repeated => arg
            .value_name("COLOUR")
            .action(ArgAction::Append)
            .value_parser(|text: &str| options::colour(text).map(|_| text.to_owned())),
        ValueType::Colours => arg
            .value_name("COLOURS")
            .value_parser(|text: &str| parse_colours(text).map(|_| text.to_owned())),
    }
}

/// The flag's help, with the rule's default unless that is off or empty.
fn help(rule: &Rule, flag: &Flag) -> String {
    let is_first = rule.flags.first().is_some_and(|first| first.name == flag.name);
    let note = match rule.default_value() {
        _ if flag.is_repeated => "; repeatable".into(),
        Value::Number(default) if is_first && default.as_u64() != Some(0) => {
            format!(" [default: {default}]")
        }
        Value::String(default) if !default.is_empty() => format!(" [default: {default}]"),
        _ => String::new(),
    };
    format!("{}{note}", flag.help)
}

impl clap::Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let args = all_flags()
            .flat_map(|(rule, flag)| [Some(build_arg(rule, flag)), build_opposite(rule, flag)]);
        command.args(args.flatten())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        for (rule, flag) in all_flags() {
            let value = match rule.value_type() {
                ValueType::Switch if matches.get_flag(&opposite(flag)) => Some(Value::Bool(false)),
                ValueType::Switch => matches.get_flag(flag.name).then_some(Value::Bool(true)),
                ValueType::Number(_) => matches.get_one::<u32>(flag.name).copied().map(Value::from),
                ValueType::Degrees => matches.get_one::<f64>(flag.name).copied().map(Value::from),
                ValueType::Specials => None,
                ValueType::Choice(_) => {
                    matches.get_one::<String>(flag.name).cloned().map(Value::from)
                }
                ValueType::Colours => {
                    let values = matches.get_many::<String>(flag.name);
                    flags.colours.extend(values.map(|values| (rule, values.cloned().collect())));
                    None
                }
            };
            let Some(value) = value else { continue };
            flags.is_given = true;
            let implied =
                flag.implies.and_then(|(key, name)| Some((rules::find(key)?, name.into())));
            for (rule, value) in implied.into_iter().chain([(rule, value)]) {
                flags.changes.set(rule, value).ok_or(clap::Error::new(ErrorKind::InvalidValue))?;
            }
        }
        if Flaw::of_rules(&flags.rules()).is_some() {
            let message = "a scrolling level has no pressure, so --visible-rows cannot be used \
                with --ceiling-every or --new-row-every";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
