//! The picture of each kind of cell. Each has a radius of about 14, and is centred on the origin.

use super::escape;
use super::symbols::INK;
use crate::picture::{Look, Paint, Shape};

const ARROWS: &str = "M-12 0l6-6v4h12v-4l6 6-6 6v-4h-12v4z";
const LIGHTNING: &str = "M3-11L-6 2h5l-2 9L6-3h-5z";
const STAR: &str = "M0-11l3.2 6.8 7.3.8-5.4 5 1.4 7.3L0 5.3l-6.5 3.6 1.4-7.3-5.4-5 7.3-.8z";
const SPIKES: &str = "M0-16l3 8 8-3-3 8 8 3-8 3 3 8-8-3-3 8-3-8-8 3 3-8-8-3 8-3-3-8 8 3z";

/// The picture of a cell that holds `cell`. A special carries its character on a tag, because two
/// specials that behave differently can have the same look.
pub fn shape(look: Look, cell: u8) -> String {
    let paint = look.paint();
    let (fill, ink) = (paint.rgb, if paint.is_light() { "#000" } else { "#fff" });
    let emblem = |path: &str| format!(r#"{}<path d="{path}" fill="{ink}"/>"#, ball(paint));
    let bubble = || ball(paint) + &letter(&face(look.colour.unwrap_or(cell)), ink);
    let picture = match look.shape {
        Shape::Bubble => bubble(),
        Shape::Random => format!(
            r##"<circle r="14" fill="#fff" stroke="{INK}" stroke-width="1.5"/>{}"##,
            letter("?", INK)
        ),
        Shape::Stone { .. } => format!(
            r##"<polygon points="-6,-14 7,-13 15,-3 12,10 1,15 -12,11 -15,-3" fill="#{fill:06x}" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round"/><polygon points="-5.5,-13 6.5,-12 3,-7 -7,-6 -13.5,-3" fill="#fff" fill-opacity=".35"/><text y="6" font-size="12" text-anchor="middle" fill="#000">{}</text>"##,
            face(cell)
        ),
        Shape::Bomb { radius } => format!(
            r##"<path d="M6-7l6-6" stroke="{INK}" stroke-width="7"/><path d="{SPIKES}" transform="translate(14 -15) scale(.4)" fill="#ff8700"/>{}{}"##,
            ball(paint),
            letter(&radius.to_string(), ink)
        ),
        Shape::LineBlast => emblem(ARROWS),
        Shape::ColourBlast => emblem(LIGHTNING),
        Shape::Star => emblem(STAR),
        Shape::Spike => format!(r##"<path d="{SPIKES}" fill="#{fill:06x}" stroke="{INK}"/>"##),
        Shape::Wildcard => rainbow(paint),
        Shape::Ice { layers } => {
            bubble()
                + &frames(layers, r##"fill="#dff6ff" fill-opacity=".3" stroke="#3aa5d9""##)
                + r##"<path d="M-12-3l9-9M-12 3l3-3" stroke="#fff" stroke-width="2" stroke-linecap="round"/>"##
        }
        Shape::Armour { layers } => format!(
            r##"{}<g fill="none"><circle r="14" stroke="#475467" stroke-width="{}"/><circle r="14" stroke="#fff" stroke-width="2" stroke-dasharray="0 11" stroke-linecap="round"/></g>"##,
            bubble(),
            if layers > 1 { 7 } else { 4 }
        ),
        Shape::Crate { layers } => {
            frames(layers, &format!(r##"fill="#{fill:06x}" stroke="#7a4a12""##))
                + r##"<path d="M-13-13l26 26m0-26l-26 26" stroke="#7a4a12" stroke-width="2"/>"##
        }
    };
    if look.is_special() { picture + &tag(cell) } else { picture }
}

/// A colour's character or, for a byte that has none, its number in hexadecimal.
fn face(colour: u8) -> String {
    match colour.is_ascii_graphic() {
        true => escape(&char::from(colour).to_string()),
        false => format!("{colour:02x}"),
    }
}

fn ball(Paint { rgb }: Paint) -> String {
    format!(
        r##"<circle r="14" fill="#{rgb:06x}" stroke="#000" stroke-opacity=".35"/><path d="M-10.5-3A11 11 0 0 1-4-10.2" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="2" stroke-linecap="round"/>"##
    )
}

fn letter(text: &str, ink: &str) -> String {
    format!(
        r#"<text y="5" font-size="16" font-weight="bold" text-anchor="middle" fill="{ink}">{text}</text>"#
    )
}

/// A wheel of six colours around a hub.
fn rainbow(Paint { rgb }: Paint) -> String {
    let wedges = b"afdcbe".iter().zip((0..).step_by(60)).map(|(&colour, angle)| {
        let fill = Paint::of(colour).rgb;
        format!(r##"<path d="M0 0v-14A14 14 0 0 1 12.1-7z" transform="rotate({angle})" fill="#{fill:06x}"/>"##)
    });
    wedges.collect::<String>()
        + &format!(
            r##"<circle r="14" fill="none" stroke="{INK}"/><circle r="5" fill="#{rgb:06x}"/>"##
        )
}

/// A square for each of the outer three layers, one inside another.
fn frames(layers: u8, style: &str) -> String {
    let frame = |half: u8| {
        format!(
            r#"<rect x="-{half}" y="-{half}" width="{0}" height="{0}" rx="4" stroke-width="2" {style}/>"#,
            2 * half
        )
    };
    [15, 12, 9].into_iter().take(layers.into()).map(frame).collect()
}

fn tag(cell: u8) -> String {
    format!(
        r##"<circle cx="12" cy="11" r="6" fill="#fff" stroke="{INK}"/><text x="12" y="14.2" font-size="9" font-weight="bold" text-anchor="middle" fill="{INK}">{}</text>"##,
        face(cell)
    )
}
