//! The one declaration of a question, from which its struct, its keys and its command derive.

use super::{Division, Key, Keys, Merit};
use crate::error::Result;

/// The user's task, by which `--help` groups the commands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Topic {
    /// Threshold functions, cuts and the slicing of edges.
    Cube,
    /// What a model can represent.
    Representation,
    /// How near a model comes to a table.
    Approximation,
    /// Codes, modes and supports.
    Sets,
    /// Training, and work with given parameters.
    Parameters,
    /// Specs, certificates and figures.
    Results,
}

/// What is known of a question before it is asked.
pub(crate) struct Declaration {
    /// Its name in specs and in JSON.
    pub name: &'static str,
    /// The words of its command.
    pub command: &'static str,
    pub topic: Topic,
    /// Arguments for the command, which `--help` shows and a test runs.
    pub example: &'static str,
    pub about: &'static str,
    pub fields: &'static [Key],
    pub more_keys: &'static [Key],
    pub division: Division,
    pub has_certificate: bool,
    pub merits: &'static [Merit],
}

impl Declaration {
    /// Whether this is either of its names, with spaces, hyphens or underscores between the words.
    pub fn is_called(&self, name: &str) -> bool {
        let plain = |letter: u8| if b" _".contains(&letter) { b'-' } else { letter };
        [self.name, self.command]
            .iter()
            .any(|own| own.bytes().map(plain).eq(name.bytes().map(plain)))
    }

    /// Its fields, the keys that go with their types, and its other keys.
    pub fn keys(&self) -> Vec<&'static Key> {
        let mut keys = Vec::from_iter(self.fields);
        keys.extend(self.more_keys);
        self.fields.iter().for_each(|field| keys.extend(field.companions));
        keys
    }
}

/// What [`question!`] implements.
pub(crate) trait Declared: Sized {
    type Finding;
    const DECLARATION: Declaration;

    /// Takes each field from the keys, in the order of the declaration.
    fn of_keys(keys: &mut Keys) -> Result<Self>;

    fn has_bulky_field(&self) -> bool;
}

/// Declares a question. `src/question/cuts.rs` is a short example.
///
/// A field is `name: Type as Form`, and then `= default` unless it is required. Its type is an
/// [`Input`](super::Input), and its [`Form`](super::Form) says how the command takes it. Its comment is also
/// its `--help` and its line in the manual. A field whose reading needs another, as a table needs the
/// model, comes after that one. The `command` is needed only if it differs from the `name`, and the
/// [`division`](Division) only for a search with checkpoints.
macro_rules! question {
    (
        $(#[doc = $about:literal])+
        $(#[serde $serde:tt])?
        pub struct $question:ident -> $finding:ty {$(
            $(#[doc = $field_about:literal])+
            $(#[serde $field_serde:tt])?
            $field:ident: $type:ty as $form:ident $(($value_name:literal))? $(= $default:expr)?,
        )*}
        $(private { $(#[$private_about:meta])* $private:ident: $private_type:ty, })?

        $(#[$new_about:meta])+
        pub fn new($($argument:ident: $argument_type:ty),*);

        name: $name:literal,
        $(command: $command:literal,)?
        topic: $topic:ident,
        example: $example:literal,
        $(division: $division:ident,)?
        has_certificate: $has_certificate:literal,
    ) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        $(#[serde $serde])?
        #[non_exhaustive]
        pub struct $question {
            $($(#[doc = $field_about])+ $(#[serde $field_serde])? pub $field: $type,)*
            $($(#[$private_about])* $private: $private_type,)?
        }

        impl $question {
            $(#[$new_about])+
            #[allow(unused_variables, reason = "an argument may hide a default")]
            pub fn new($($argument: $argument_type),*) -> Self {
                let given = ($($argument,)*);
                $($(let $field: $type = $default;)?)*
                let ($($argument,)*) = given;
                Self { $($field: $field.into(),)* $($private: Default::default(),)? }
            }

            /// Answers the question. The status is `proved` only if the checker has accepted the certificate.
            ///
            /// # Errors
            /// If the question is malformed or past a limit, or if time runs out with nothing to report.
            #[inline] // Only the programs that call this then compile it.
            pub fn ask(
                &self,
                options: &$crate::job::Options,
            ) -> $crate::error::Result<$crate::ask::Outcome<$finding>> {
                options.run(|job| $crate::ask::Ask::ask_in(self, job))
            }
        }

        impl $crate::ask::Declared for $question {
            type Finding = $finding;
            const DECLARATION: $crate::ask::Declaration = $crate::ask::Declaration {
                name: $name,
                command: [$($command,)? $name][0],
                topic: $crate::ask::Topic::$topic,
                example: $example,
                about: concat!($($about, "\n"),+),
                fields: &[$(
                    $crate::ask::Key::new::<$type>(
                        stringify!($field),
                        $crate::ask::Form::$form $(($value_name))?,
                        concat!($($field_about),+),
                    )
                    .required()
                    $(.with_default(|| serde_json::to_value::<$type>($default).unwrap_or_default()))?
                ),*],
                more_keys: <Self as $crate::ask::Ask>::MORE_KEYS,
                division: [$($crate::ask::Division::$division,)? $crate::ask::Division::Whole][0],
                has_certificate: $has_certificate,
                merits: <Self as $crate::ask::Ask>::MERITS,
            };

            fn of_keys(keys: &mut $crate::ask::Keys) -> $crate::error::Result<Self> {
                $(
                    let $field = keys.take::<$type>(stringify!($field))?$(.or_else(|| Some($default)))?;
                    let $field = $field.ok_or_else(|| $crate::ask::Keys::missing(stringify!($field)))?;
                )*
                Ok(Self { $($field,)* $($private: keys.take(stringify!($private))?.unwrap_or_default(),)? })
            }

            fn has_bulky_field(&self) -> bool {
                $($crate::ask::Input::is_bulky(&self.$field))||*
            }
        }

        impl<'de> serde::Deserialize<'de> for $question {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                let mut keys = $crate::ask::Keys::of_json(serde_json::Map::deserialize(from)?, None);
                let question = keys.question().map_err(serde::de::Error::custom)?;
                question.ok_or_else(|| serde::de::Error::custom("these are the keys of another question"))
            }
        }
    };
}

pub(crate) use question;
