//! `data/people/crafts.toml`: what lies about, and what can be made of it.

use base::data::Data;
use base::{
    Result,
    store::{
        self, Fault,
        value::{Positive, Within},
    },
    word_enum,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const FORMAT: store::TomlFormat = store::TomlFormat { migrations: &[] };
const MOST_PIECES: usize = 100;
const MOST_SIZES: usize = 8;
/// Kilograms of a log, or centimetres of a stick.
pub(crate) const LARGEST_SIZE: u16 = 500;

word_enum! {
    /// A kind of thing that people find or make.
    pub enum Article { Log, Stick, Stone, SharpStone, Axe, Campfire, Shelter }
}

impl Article {
    /// Built where it stands, and never carried.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Campfire | Self::Shelter)
    }

    fn has_sizes(self) -> bool {
        matches!(self, Self::Log | Self::Stick)
    }
}

/// An article in one size: the kilograms of a log, the centimetres of a stick, and else 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub article: Article,
    pub size: u16,
}

impl From<Article> for Piece {
    fn from(article: Article) -> Self {
        Self { article, size: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Crafts {
    version: u32,
    #[serde(with = "Positive::<600>")]
    pub split_seconds: f32,
    #[serde(with = "Positive::<1000>")]
    pub burn_hours: f32,
    pub most_carried_kg: u16,
    pub found: BTreeMap<Article, Found>,
    pub recipes: BTreeMap<Article, Recipe>,
    pub felling: Felling,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Found {
    #[serde(default)]
    sizes: Vec<u16>,
    #[serde(with = "Within::<0, 200>")]
    pub per_hectare: f32,
    split_with: Option<Article>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub needs: Lots,
    /// It is held for the work, and not used up.
    pub tool: Option<Article>,
    /// Of one person's work.
    #[serde(with = "Positive::<3600>")]
    pub seconds: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Felling {
    pub tool: Article,
    #[serde(with = "Positive::<50>")]
    pub shortest_m: f32,
    #[serde(with = "Positive::<50>")]
    pub tallest_m: f32,
    #[serde(with = "Positive::<3600>")]
    pub seconds: f32,
    #[serde(with = "Positive::<3600>")]
    pub cutting_seconds: f32,
    pub gives: Lots,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lots(Vec<Lot>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lot {
    thing: Article,
    size: Option<u16>,
    count: Option<u16>,
}

impl Lots {
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.0.iter().flat_map(|lot| {
            std::iter::repeat_n(
                Piece { article: lot.thing, size: lot.size.unwrap_or(1) },
                lot.count.unwrap_or(1).into(),
            )
        })
    }
}

impl Crafts {
    pub(super) fn load(data: &Data) -> Result<Self> {
        let (path, text) = data.text("people/crafts.toml")?;
        let crafts: Self = FORMAT.parse(&path, &text)?;
        crafts.check().map_err(|fault| fault.in_file(&path, &text))?;
        Ok(crafts)
    }

    /// From the smallest.
    pub fn sizes(&self, article: Article) -> &[u16] {
        self.found.get(&article).filter(|_| article.has_sizes()).map_or(&[1], |found| &found.sizes)
    }

    pub fn splitting_tool(&self, article: Article) -> Option<Article> {
        self.found.get(&article)?.split_with
    }

    /// What is left of `whole` once `size` is taken off it, in the fewest pieces.
    pub fn rest_of(&self, whole: Piece, size: u16) -> Vec<Piece> {
        let mut left = whole.size.saturating_sub(size);
        let mut rest = Vec::new();
        for &size in self.sizes(whole.article).iter().rev() {
            rest.extend(std::iter::repeat_n(Piece { size, ..whole }, (left / size).into()));
            left %= size;
        }
        rest
    }

    pub(super) fn check(&self) -> std::result::Result<(), Fault> {
        self.found.iter().try_for_each(|(&article, found)| found.check(article))?;
        for (&article, recipe) in &self.recipes {
            let key = format!("recipes.{article}");
            if article.has_sizes() {
                return Err(Fault::new(key, "cannot be made: logs and sticks are found, split or felled"));
            }
            self.check_lots(&recipe.needs, &format!("{key}.needs"))?;
            check_tool(recipe.tool, &format!("{key}.tool"))?;
            if let Some(cycle) = self.cycle(&mut vec![article]) {
                return Err(Fault::new(key, format!("goes round in a cycle: {cycle}")));
            }
        }
        if !self.sizes(Article::Log).contains(&self.most_carried_kg) {
            return Err(Fault::new("most_carried_kg", "must be one of the sizes of a log"));
        }
        check_tool(Some(self.felling.tool), "felling.tool")?;
        self.check_lots(&self.felling.gives, "felling.gives")
    }

    fn check_lots(&self, lots: &Lots, key: &str) -> std::result::Result<(), Fault> {
        if lots.pieces().nth(MOST_PIECES).is_some() {
            return Err(Fault::new(key, format!("may hold {MOST_PIECES} pieces at most")));
        }
        lots.pieces().try_for_each(|Piece { article, size }| {
            let cause = match self.sizes(article) {
                _ if article.is_fixed() => format!("names a {article}, which cannot be carried"),
                _ if !self.found.contains_key(&article) && !self.recipes.contains_key(&article) => {
                    format!("names a {article}, which is neither found nor made")
                }
                sizes if !sizes.contains(&size) => format!("needs a {article} in one of the sizes {sizes:?}"),
                _ => return Ok(()),
            };
            Err(Fault::new(key, cause))
        })
    }

    /// The first way in which the last of `chain` needs itself or an earlier one, in words.
    fn cycle(&self, chain: &mut Vec<Article>) -> Option<String> {
        let recipe = self.recipes.get(chain.last()?)?;
        let mut needed: Vec<Article> = recipe.needs.0.iter().map(|lot| lot.thing).chain(recipe.tool).collect();
        needed.sort();
        needed.dedup();
        needed.into_iter().find_map(|article| {
            let start = chain.iter().position(|&earlier| earlier == article);
            chain.push(article);
            let cycle = match start {
                Some(start) => Some(chain[start..].iter().map(Article::to_string).collect::<Vec<_>>().join(" needs ")),
                None => self.cycle(chain),
            };
            chain.pop();
            cycle
        })
    }
}

impl Found {
    fn check(&self, article: Article) -> std::result::Result<(), Fault> {
        let key = format!("found.{article}");
        // Then any piece splits into listed sizes with nothing over.
        let divides = self.sizes.windows(2).all(|pair| pair[0] > 0 && pair[0] < pair[1] && pair[1] % pair[0] == 0);
        let is_listed = (1..=MOST_SIZES).contains(&self.sizes.len())
            && self.sizes.iter().all(|size| (1..=LARGEST_SIZE).contains(size));
        if article.is_fixed() {
            Err(Fault::new(key, "is built, and never found"))
        } else if !article.has_sizes() && !self.sizes.is_empty() {
            Err(Fault::new(key, "has sizes, which only logs and sticks have"))
        } else if article.has_sizes() && !(divides && is_listed) {
            let cause =
                format!("needs 1 to {MOST_SIZES} sizes up to {LARGEST_SIZE}, each a multiple of the one before");
            Err(Fault::new(key, cause))
        } else {
            check_tool(self.split_with, &format!("{key}.split_with"))
        }
    }
}

fn check_tool(tool: Option<Article>, key: &str) -> std::result::Result<(), Fault> {
    let unfit = tool.filter(|tool| tool.is_fixed() || tool.has_sizes());
    unfit.map_or(Ok(()), |_| Err(Fault::new(key, "must be a stone, a sharp_stone or an axe")))
}
