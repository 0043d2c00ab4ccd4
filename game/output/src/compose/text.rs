//! Sets titles, captions and subtitles, and lays them over pictures.

use crate::FrameSize;
use base::store;
use fontdue::Font;
use image::{GrayImage, Luma, RgbImage, imageops};

const TEXT_COLOUR: [f32; 3] = [250.0, 247.0, 238.0];
/// The share of the picture's width that a line may take.
const LINE_SHARE: f32 = 0.84;
const MOST_LINES: usize = 4;
const SMALLEST_PX: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TextStyle {
    /// Large and centred, over a rule.
    Title,
    /// A lower third, beside a bar, and above where players put subtitles.
    Caption,
    /// Small and centred, at the foot.
    Subtitle,
}

/// A title or a caption, rasterised for one size of picture.
pub(crate) struct TextOverlay {
    /// Where the two masks lie in the picture.
    left_px: u32,
    top_px: u32,
    ink: GrayImage,
    /// Keeps pale letters legible over snow and sky.
    shadow: GrayImage,
    pub fingerprint: String,
}

/// A font at one size.
#[derive(Clone, Copy)]
pub(super) struct SizedFont<'a> {
    font: &'a Font,
    em_px: f32,
    tracking_em: f32,
}

/// Writes a few plain words on a picture, at its foot. `font` is the bytes of a TrueType file.
pub fn label(picture: &mut RgbImage, text: &str, font: &[u8]) -> base::Result<()> {
    let mut fonts = super::fonts::Fonts::new(font)?;
    let (font, shown) = fonts.choose(text, &mut ());
    let size = FrameSize::new(picture.width(), picture.height());
    TextOverlay::new(font, &shown, TextStyle::Caption, size).draw_over(picture, 1.0);
    Ok(())
}

impl TextOverlay {
    pub fn new(font: &Font, text: &str, style: TextStyle, FrameSize { width, height }: FrameSize) -> Self {
        let width_px = width as f32;
        let height_px = height as f32;
        let (em_px, tracking_em) = match style {
            TextStyle::Title => ((height_px * 0.095).min(width_px * 0.095), 0.045),
            TextStyle::Caption => ((height_px * 0.052).min(width_px * 0.058), 0.02),
            TextStyle::Subtitle => ((height_px * 0.048).min(width_px * 0.05), 0.0),
        };
        let largest = SizedFont { font, em_px: em_px.max(SMALLEST_PX), tracking_em };
        let (sized, lines) = largest.fitted(text, width_px * LINE_SHARE);
        let em_px = sized.em_px;
        let leading_px = sized.em_px * 1.28;
        let block_px = leading_px * (lines.len() as f32 - 1.0);
        let stroke_px = (em_px * 0.04).max(1.0);
        let mut ink = GrayImage::new(width, height);
        let margin_px = width_px * (1.0 - LINE_SHARE) / 2.0;
        let first_baseline_px = match style {
            TextStyle::Title => height_px * 0.42 - block_px / 2.0,
            TextStyle::Caption => height_px * if width < height { 0.73 } else { 0.79 } - block_px,
            TextStyle::Subtitle => height_px * if width < height { 0.86 } else { 0.94 } - block_px,
        };
        for (index, line) in lines.iter().enumerate() {
            let left_px = if style != TextStyle::Caption { (width_px - sized.width_px(line)) / 2.0 } else { margin_px };
            sized.write(&mut ink, line, left_px, first_baseline_px + index as f32 * leading_px);
        }
        let [left_px, top_px, wide_px, tall_px] = match style {
            TextStyle::Title => {
                [width_px / 2.0 - em_px, first_baseline_px + block_px + em_px * 0.6, em_px * 2.0, stroke_px]
            }
            TextStyle::Caption => {
                [margin_px - em_px * 0.55, first_baseline_px - em_px * 0.9, stroke_px * 2.0, block_px + em_px * 1.15]
            }
            TextStyle::Subtitle => [0.0; 4],
        };
        let rule = GrayImage::from_pixel(wide_px.round() as u32, tall_px.round() as u32, Luma([215]));
        imageops::replace(&mut ink, &rule, left_px.round() as i64, top_px.round() as i64);
        Self::shadowed(&ink, em_px)
    }

    fn shadowed(whole: &GrayImage, em_px: f32) -> Self {
        let inked = || whole.enumerate_pixels().filter(|(.., level)| level[0] > 0).map(|(x, y, _)| [x, y]);
        let [(left, width), (top, height)] = [(0, whole.width()), (1, whole.height())].map(|(axis, side)| {
            let places = || inked().map(|place| place[axis]);
            let reach = (em_px * 2.0) as u32;
            let first = places().min().unwrap_or(0).saturating_sub(reach);
            (first, (places().max().unwrap_or(0) + reach + 1).min(side) - first)
        });
        let ink = imageops::crop_imm(whole, left, top, width, height).to_image();
        let [mut shadow, wide] = [0.06, 0.5].map(|sigma_em| imageops::fast_blur(&ink, (em_px * sigma_em).max(0.8)));
        for (edge, &haze) in shadow.iter_mut().zip(wide.iter()) {
            *edge = (f32::from(*edge) * 0.6 + f32::from(haze) * 1.7).min(170.0) as u8;
        }
        let fingerprint = format!("{left} {top} {width} {}", store::fingerprint(&ink));
        Self { left_px: left, top_px: top, ink, shadow, fingerprint }
    }

    pub fn draw_over(&self, picture: &mut RgbImage, opacity: f32) {
        for ((x, y, ink), shadow) in self.ink.enumerate_pixels().zip(self.shadow.pixels()) {
            let [ink, shadow] = [ink, shadow].map(|mask| f32::from(mask[0]) / 255.0 * opacity);
            let pixel = picture.get_pixel_mut(self.left_px + x, self.top_px + y);
            for (level, pale) in pixel.0.iter_mut().zip(TEXT_COLOUR) {
                *level = (f32::from(*level) * (1.0 - shadow) * (1.0 - ink) + pale * ink).round() as u8;
            }
        }
    }
}

impl<'a> SizedFont<'a> {
    pub fn plain(font: &'a Font, em_px: f32) -> Self {
        Self { font, em_px, tracking_em: 0.0 }
    }

    /// Writes one line, smaller if it must be, and gives its width. `anchor` is the share of it to the left of `x`.
    pub fn write_within(self, ink: &mut GrayImage, line: &str, [x, y]: [f32; 2], anchor: f32, room_px: f32) -> f32 {
        let sized = Self { em_px: (self.em_px * (room_px / self.width_px(line).max(1.0)).min(1.0)).max(2.0), ..self };
        let width_px = sized.width_px(line);
        sized.write(ink, line, x - anchor * width_px, y);
        width_px
    }

    /// Shrinks until the text fits in a few lines, and then evens those out.
    fn fitted(mut self, text: &str, width_px: f32) -> (Self, Vec<String>) {
        let fits = |sized: Self, lines: &[String], most: usize| {
            lines.len() <= most && lines.iter().all(|line| sized.width_px(line) <= width_px)
        };
        while self.em_px > 2.0 && !fits(self, &self.wrap(text, width_px), MOST_LINES) {
            self.em_px *= 0.93;
        }
        let lines = self.wrap(text, width_px);
        let narrower = (10..20).map(|twentieths| self.wrap(text, width_px * twentieths as f32 / 20.0));
        (self, narrower.into_iter().find(|even| fits(self, even, lines.len())).unwrap_or(lines))
    }

    fn wrap(self, text: &str, width_px: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for paragraph in text.lines() {
            let first = lines.len();
            for word in paragraph.split_whitespace() {
                match lines[first..].last_mut().filter(|line| self.width_px(&format!("{line} {word}")) <= width_px) {
                    Some(line) => line.extend([" ", word]),
                    None => lines.push(word.to_owned()),
                }
            }
        }
        lines
    }

    /// Each letter, with how far the pen moves on after it.
    fn advances_px(self, line: &str) -> impl Iterator<Item = (char, f32)> {
        line.chars().zip(line.chars().skip(1).map(Some).chain([None])).map(move |(letter, next)| {
            let gap_px = next.map_or(0.0, |next| {
                self.font.horizontal_kern(letter, next, self.em_px).unwrap_or(0.0) + self.tracking_em * self.em_px
            });
            (letter, self.font.metrics(letter, self.em_px).advance_width + gap_px)
        })
    }

    fn width_px(self, line: &str) -> f32 {
        self.advances_px(line).map(|(_, advance_px)| advance_px).sum()
    }

    fn write(self, ink: &mut GrayImage, line: &str, mut left_px: f32, baseline_px: f32) {
        for (letter, advance_px) in self.advances_px(line) {
            let (metrics, coverage) = self.font.rasterize(letter, self.em_px);
            let top = baseline_px.round() as i64 - i64::from(metrics.ymin) - metrics.height as i64;
            let left = left_px.floor() as i64 + i64::from(metrics.xmin);
            let spill = left_px - left_px.floor();
            for (index, &level) in coverage.iter().enumerate() {
                let x = left + (index % metrics.width) as i64;
                let y = top + (index / metrics.width) as i64;
                // Sharing each level between two columns keeps small letters evenly spaced.
                for (x, share) in [(x, 1.0 - spill), (x + 1, spill)] {
                    if let Some(pixel) = ink.get_pixel_mut_checked(x as u32, y as u32) {
                        pixel[0] = pixel[0].saturating_add((f32::from(level) * share).round() as u8);
                    }
                }
            }
            left_px += advance_px;
        }
    }
}
