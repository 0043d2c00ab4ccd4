//! Enums that users write as words.

/// Declares an enum that is written as a snake-case word and read in any letter case.
#[macro_export]
macro_rules! word_enum {
    ($(#[$outer:meta])* $vis:vis enum $name:ident { $($(#[$inner:meta])* $variant:ident),+ $(,)? }) => {
        $(#[$outer])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum_macros::Display, strum_macros::VariantArray, serde::Serialize, serde::Deserialize)]
        #[strum(serialize_all = "snake_case")]
        #[serde(rename_all = "snake_case", try_from = "String")]
        $vis enum $name { $($(#[$inner])* $variant),+ }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> std::result::Result<Self, String> {
                match word.trim() {
                    $(word if $crate::store::word::spells(word, stringify!($variant)) => Ok(Self::$variant),)+
                    _ => Err(format!("{word:?} {}", $crate::store::is_not_one_of(word, [$(Self::$variant.to_string()),+]))),
                }
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(word: String) -> std::result::Result<Self, String> {
                word.parse()
            }
        }
    };
}

/// Gives enums of [`word_enum`] a JSON Schema that lists their words.
#[macro_export]
macro_rules! word_schema {
    ($($name:ty),+) => {$(
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let words: Vec<String> = <Self as strum::VariantArray>::VARIANTS.iter().map(Self::to_string).collect();
                schemars::json_schema!({ "type": "string", "enum": words })
            }
        }
    )+};
}

pub fn spells(word: &str, variant: &str) -> bool {
    let letters = word.bytes().filter(|&byte| !matches!(byte, b'_' | b'-' | b' '));
    letters.map(|byte| byte.to_ascii_lowercase()).eq(variant.bytes().map(|byte| byte.to_ascii_lowercase()))
}
