//! The keys of each finding's JSON, read from the source of its type.
//!
//! Reading the source costs the release build nothing and keeps the fields in order, which a derived
//! schema would not. A type that this file cannot describe fails the test by name.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;
use syn::{Attribute, Expr, Fields, GenericArgument, Item, Lit, Meta, PathArguments, Type};

/// The Python types of the Rust types that serialise in a way of their own.
const TYPES: &[(&str, &str)] = &[
    ("bool", "bool"),
    ("f64", "float"),
    ("str", "str"),
    ("String", "str"),
    ("Model", "str"),
    ("TruthTable", "str"),
    ("Rational", "Fraction"),
    ("Table", "list[Fraction]"),
    ("Plane", "list[int]"),
    ("StateSet", "list[str]"),
    ("Parameters", "Parameters"),
    ("Constructed", "Parameters"),
    ("Decision", "Decision"),
    ("Unit", "Unit"),
];

/// The keys whose Python types their Rust types do not tell.
const KEYS: &[(&str, &str)] = &[
    ("witness", "Witness"),
    ("obstruction", "Obstruction"),
    ("fits", "list[Fit]"),
    // These rationals are whole numbers.
    ("degrees_of_freedom", "int"),
    ("cells_bound", "int"),
    ("bound", "int"),
    ("central_bound", "int"),
    ("chambers", "int"),
    ("betti", "list[int]"),
    ("polynomial", "list[int]"),
    ("bounded", "int"),
    // JSON has null for an infinite float.
    ("measured", "float | None"),
];

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub about: String,
    /// Its Python type, where it is present.
    pub kind: String,
    pub is_optional: bool,
}

/// An object in JSON, and a class in Python.
#[derive(Clone)]
pub struct Object {
    pub name: String,
    pub about: String,
    pub fields: Vec<Field>,
}

pub struct Shapes {
    /// For each question in the table, its findings.
    pub findings: Vec<Vec<Object>>,
    /// The objects inside findings, each before those that hold it.
    pub records: Vec<Object>,
    types: HashMap<String, Vec<Item>>,
}

impl Shapes {
    pub fn of_source(root: &Path) -> Self {
        let mut shapes = Self { findings: Vec::new(), records: Vec::new(), types: HashMap::new() };
        shapes.add_types(&root.join("core/src"));
        shapes.add_types(&root.join("src"));
        let source = std::fs::read_to_string(root.join("src/question/mod.rs")).unwrap();
        let table = source.split_once("questions! {").unwrap().1.split_once("\n}").unwrap().0;
        for row in table.trim().split_terminator(';') {
            let findings = row.split_once("->").unwrap().1.split('|');
            let findings = findings.map(|finding| shapes.finding(finding.trim())).collect();
            shapes.findings.push(findings);
        }
        shapes
    }

    fn add_types(&mut self, path: &Path) {
        if path.is_dir() {
            path.read_dir().unwrap().for_each(|entry| self.add_types(&entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            for item in syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items {
                let (name, attributes, visibility) = match &item {
                    Item::Struct(item) => (&item.ident, &item.attrs, &item.vis),
                    Item::Enum(item) => (&item.ident, &item.attrs, &item.vis),
                    _ => continue,
                };
                let is_public = matches!(visibility, syn::Visibility::Public(_));
                if is_public && arguments(attributes, "derive").contains("Serialize") {
                    self.types.entry(name.to_string()).or_default().push(item);
                }
            }
        }
    }

    /// A finding as the table writes it: `Name(Type)`, `Name { key: Type, "about" }`, or an earlier `Name`.
    fn finding(&mut self, written: &str) -> Object {
        if let Some((name, field)) = written.split_once(" { ") {
            let (key, rest) = field.split_once(": ").unwrap();
            let (kind, about) = rest.trim_end_matches("\" }").split_once(", \"").unwrap();
            let kind = self.kind(&syn::parse_str(kind).unwrap());
            let field = Field { name: key.into(), about: about.into(), kind, is_optional: false };
            return Object { name: name.into(), about: about.into(), fields: vec![field] };
        }
        match written.trim_end_matches(')').split_once('(') {
            Some((name, kind)) => Object { name: name.into(), ..self.object(kind) },
            None => self.findings.iter().flatten().find(|old| old.name == written).unwrap().clone(),
        }
    }

    fn item(&self, name: &str) -> Item {
        match self.types.get(name).map(Vec::as_slice) {
            Some([item]) => item.clone(),
            _ => panic!(
                "`{name}` needs a line in TYPES, or a name that no other serialised type has"
            ),
        }
    }

    pub fn object(&mut self, name: &str) -> Object {
        let (attributes, fields) = match self.item(name) {
            Item::Struct(item) => (item.attrs, self.fields(&item.fields)),
            Item::Enum(item) => {
                let fields = |variant: &syn::Variant| match &variant.fields {
                    Fields::Unnamed(value) => vec![Field {
                        name: spelled(&variant.ident),
                        about: about(&variant.attrs),
                        kind: self.kind(&value.unnamed[0].ty),
                        is_optional: false,
                    }],
                    fields => self.fields(fields),
                };
                (item.attrs, either(&item.variants.iter().map(fields).collect_vec()))
            }
            _ => unreachable!("only structs and enums are kept"),
        };
        Object { name: name.into(), about: about(&attributes), fields }
    }

    fn fields(&mut self, fields: &Fields) -> Vec<Field> {
        let mut all = Vec::new();
        for field in fields {
            let serde = arguments(&field.attrs, "serde");
            let inner = match parts(&field.ty) {
                (name, inner) if name == "Option" => Some(inner[0]),
                _ => None,
            };
            let is_optional = inner.is_some() || serde.contains("skip_serializing_if");
            let kind = inner.unwrap_or(&field.ty);
            if serde.contains("flatten") {
                let fields = self.object(&parts(kind).0).fields.into_iter();
                all.extend(
                    fields.map(|own| Field { is_optional: own.is_optional || is_optional, ..own }),
                );
            } else if serde != "skip" {
                let name = field.ident.as_ref().unwrap().to_string();
                let kind = listed(KEYS, &name).unwrap_or_else(|| self.kind(kind));
                all.push(Field { name, about: about(&field.attrs), kind, is_optional });
            }
        }
        all
    }

    /// The Python type for a Rust type.
    fn kind(&mut self, kind: &Type) -> String {
        let mut joined =
            |kinds: Vec<&Type>| kinds.into_iter().map(|kind| self.kind(kind)).join(", ");
        match kind {
            Type::Reference(reference) => joined(vec![&reference.elem]),
            Type::Array(pair) => format!("tuple[{}]", joined(vec![&pair.elem; 2])),
            Type::Tuple(tuple) => format!("tuple[{}]", joined(tuple.elems.iter().collect())),
            _ => match parts(kind) {
                (name, inner) if name == "Vec" => format!("list[{}]", joined(inner)),
                (name, inner) if name.ends_with("Map") => format!("dict[{}]", joined(inner)),
                (name, _) if name.starts_with(['i', 'u']) => "int".into(),
                (name, _) => listed(TYPES, &name).unwrap_or_else(|| self.named_kind(name)),
            },
        }
    }

    fn named_kind(&mut self, name: String) -> String {
        if let Item::Enum(item) = self.item(&name) {
            let variants = item.variants.iter();
            if variants.clone().all(|variant| variant.fields.is_empty()) {
                let words = variants.map(|variant| format!("\"{}\"", spelled(&variant.ident)));
                return format!("Literal[{}]", words.format(", "));
            } else if arguments(&item.attrs, "serde").contains("untagged") {
                return variants
                    .flat_map(|variant| &variant.fields)
                    .map(|value| self.kind(&value.ty))
                    .join(" | ");
            }
        }
        let record = self.object(&name);
        if self.records.iter().all(|known| known.name != name) {
            self.records.push(record);
        }
        name
    }
}

/// The fields of an object that has any one of these lists of fields.
pub fn either(lists: &[Vec<Field>]) -> Vec<Field> {
    let all = lists.iter().flatten();
    let merged = |first: &Field| {
        let same = all.clone().filter(|field| field.name == first.name).collect_vec();
        Field {
            kind: same.iter().map(|field| &field.kind).unique().join(" | "),
            is_optional: same.len() < lists.len() || same.iter().any(|field| field.is_optional),
            ..first.clone()
        }
    };
    all.clone().unique_by(|field| &field.name).map(merged).collect()
}

fn listed(table: &[(&str, &str)], name: &str) -> Option<String> {
    table.iter().find(|(own, _)| *own == name).map(|(_, kind)| (*kind).into())
}

/// The name of a type, and the types in its angle brackets.
fn parts(kind: &Type) -> (String, Vec<&Type>) {
    let Type::Path(path) = kind else { return Default::default() };
    let last = path.path.segments.last().unwrap();
    let mut inner = Vec::new();
    if let PathArguments::AngleBracketed(list) = &last.arguments {
        for argument in &list.args {
            inner.extend(if let GenericArgument::Type(kind) = argument {
                Some(kind)
            } else {
                None
            });
        }
    }
    (last.ident.to_string(), inner)
}

/// A variant as JSON spells it, in small letters with hyphens between the words.
fn spelled(variant: &syn::Ident) -> String {
    let letter =
        |c: char| if c.is_uppercase() { format!("-{}", c.to_lowercase()) } else { c.into() };
    variant.to_string().chars().map(letter).join("")[1..].into()
}

/// What stands in the brackets of all the attributes with this name.
fn arguments(attributes: &[Attribute], name: &str) -> String {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident(name)).map(|list| &list.tokens).join(", ")
}

/// The documentation, as one line.
fn about(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(doc) => match &doc.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).join(" ").split_whitespace().join(" ")
}
