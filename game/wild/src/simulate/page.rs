//! The parts of a page that needs no other file and runs no script.

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{DynamicImage, ImageFormat};

/// `title` and `body` are HTML.
pub fn page(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Wildreel: {title}</title>\n<style>\n{style}</style>\n{body}</html>\n",
        style = include_str!("report.css"),
    )
}

/// A user's text, safe between tags and in a quoted attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Each is a caption and a picture.
pub fn figures(each: impl Iterator<Item = Result<(String, String), String>>) -> Result<String, String> {
    let figure =
        |(caption, svg): (String, String)| format!("<figure><figcaption>{caption}</figcaption>{svg}</figure>\n");
    Ok(format!("<div class=\"figures\">\n{}</div>", each.map(|one| one.map(figure)).collect::<Result<String, _>>()?))
}

/// As a JPEG, or as a PNG if it has alpha.
pub fn data_url(picture: impl Into<DynamicImage>) -> Result<String, String> {
    let picture = picture.into();
    let format = if picture.color().has_alpha() { ImageFormat::Png } else { ImageFormat::Jpeg };
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).map_err(|cause| cause.to_string())?;
    Ok(format!("data:{};base64,{}", format.to_mime_type(), STANDARD.encode(bytes.get_ref())))
}
