//! A level's key `tuning`.

use bubble_kit::diagnostic::Severity;
use bubble_kit::level::{Bot, Tuning, WinRate};
use bubble_kit::read::{LevelFile, read_all};

fn with_tuning(json: &str) -> LevelFile {
    let level = format!(r#"{{"tuning": {json}, "board": ["4x2 equal", "r r"]}}"#);
    read_all(format!(r#"{{"version": 1, "levels": [{level}]}}"#).as_bytes())
}

fn written(file: &LevelFile) -> String {
    serde_json::to_string(&file.pack.levels[0]).unwrap()
}

#[test]
fn a_target_is_read_and_written() {
    for (json, canonical) in [
        (r#"{"bot": "casual", "win_rate": 80.0}"#, r#"{"bot":"casual","win_rate":80}"#),
        (r#"{"win_rate": 62.5}"#, r#"{"bot":"expert","win_rate":62.5}"#),
    ] {
        let file = with_tuning(json);
        assert!(file.diagnostics.is_empty() && file.pack.levels[0].tuning.is_some());
        assert!(written(&file).starts_with(&format!(r#"{{"tuning":{canonical},"board""#)));
    }
}

/// Released packs could use the key for anything.
#[test]
fn any_other_value_stays_the_users_own() {
    for json in [
        r#""hard""#,
        r#"["casual", 80]"#,
        r#"{"win_rate": 0.8}"#,
        r#"{"bot": "causal", "win_rate": 80}"#,
        r#"{"win_rate": 80, "speed": 2}"#,
    ] {
        let mut file = with_tuning(json);
        assert_eq!(file.pack.levels[0].tuning, None);
        assert_eq!(file.diagnostics[0].severity, Severity::Note);
        assert!(written(&file).starts_with(&format!(r#"{{"tuning":{json},"board""#)));

        let win_rate = WinRate::rounded(70.04);
        file.pack.levels[0].tuning = Some(Tuning { bot: Bot::Casual, win_rate });
        let both = format!(r#"{{"tuning":{{"bot":"casual","win_rate":70}},"game_tuning":{json},"#);
        assert!(written(&file).starts_with(&both));
    }
}
