//! Reads what `fp-capi` exports, with the code of both dimensions written out.

use anyhow::{Context, Result};
use quote::ToTokens;
use std::{fs, path::Path};
use syn::{Attribute, Expr, ExprLit, Item, ItemConst, ItemEnum, ItemFn, ItemStruct, ItemType, Lit};

/// The modules of the crate, in the order of the header.
const MODULES: [&str; 6] = ["boundary", "math", "state", "physics", "navigation", "session"];

/// The exported items, as they are written in Rust.
#[derive(Default)]
pub(crate) struct Surface {
    pub(crate) constants: Vec<ItemConst>,
    pub(crate) enums: Vec<ItemEnum>,
    pub(crate) structs: Vec<ItemStruct>,
    pub(crate) callbacks: Vec<ItemType>,
    /// Each with its module.
    pub(crate) functions: Vec<(&'static str, ItemFn)>,
}

pub(crate) fn read(source: &Path) -> Result<Surface> {
    let mut surface = Surface::default();
    for item in syn::parse_file(include_str!("math.rs.in"))?.items {
        surface.add("math", item)?;
    }
    for module in MODULES {
        surface.read_file(module, &source.join(module).join("mod.rs"), None)?;
    }
    Ok(surface)
}

impl Surface {
    /// A file whose name ends in 2 or 3 gives its dimension to the modules below it.
    fn read_file(&mut self, module: &'static str, path: &Path, outer: Option<char>) -> Result<()> {
        let last = path.file_stem().and_then(|stem| stem.to_str()?.chars().last());
        let dimension = last.filter(|it| matches!(it, '2' | '3')).or(outer);
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let text = outer.map_or_else(|| text.clone(), |digit| in_dimension(&text, digit));
        let mut below = Vec::new();
        for item in syn::parse_file(&text)?.items {
            match item {
                Item::Mod(inner) if inner.content.is_none() => {
                    let given = strings(&inner.attrs, "path").next();
                    below.push(given.unwrap_or_else(|| format!("{}.rs", inner.ident)));
                }
                item => self.add(module, item)?,
            }
        }
        below.iter().try_for_each(|it| self.read_file(module, &path.with_file_name(it), dimension))
    }

    fn add(&mut self, module: &'static str, item: Item) -> Result<()> {
        let is_exported = |name: &syn::Ident| name.to_string().to_lowercase().starts_with("fp");
        let is_c = |attribute: &Attribute| text_of(&attribute.meta) == "repr(C)";
        match item {
            Item::Const(it) if is_exported(&it.ident) => self.constants.push(it),
            Item::Type(it) if is_exported(&it.ident) => self.callbacks.push(it),
            Item::Struct(it) if it.attrs.iter().any(is_c) => self.structs.push(it),
            Item::Fn(it) if it.sig.abi.is_some() => self.functions.push((module, it)),
            Item::Macro(it) if it.mac.path.is_ident("enumeration") => {
                self.enums.push(it.mac.parse_body()?);
            }
            _ => {}
        }
        Ok(())
    }
}

/// Puts a dimension in place of the `N` of names such as `FpBodyDefN` and `fpN_step`.
fn in_dimension(text: &str, digit: char) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let instantiate = |piece: &str| {
        let name = piece.trim_end_matches(|it| !is_in_name(it));
        let instance = match (name, digit) {
            ("FpRotationN", '2') => "FpRot2".into(),
            ("FpRotationN", _) => "FpQuat".into(),
            ("FpAngularN", '2') => "Fp".into(),
            ("FpAngularN", _) => "FpVec3".into(),
            _ if name.starts_with("fp") => name.replace('N', &digit.to_string()),
            _ => match name.strip_suffix('N').filter(|_| name.starts_with("Fp")) {
                Some(stem) => format!("{stem}{digit}"),
                None => name.into(),
            },
        };
        instance + &piece[name.len()..]
    };
    text.split_inclusive(|it| !is_in_name(it)).map(instantiate).collect()
}

/// The values of the attributes `#[name = "..."]`.
pub(crate) fn strings(attributes: &[Attribute], name: &str) -> impl Iterator<Item = String> {
    let named = attributes.iter().filter(move |it| it.path().is_ident(name));
    named.filter_map(|it| match &it.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    })
}

/// Some syntax as text with no spaces.
pub(crate) fn text_of(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string().replace(' ', "")
}

/// Splits `In<T>` into `In` and `T`. A plain type has an empty second part.
pub(crate) fn split_type(ty: &syn::Type) -> (String, String) {
    let text = text_of(ty);
    match text.strip_suffix('>').and_then(|it| it.split_once('<')) {
        Some((outer, inner)) => (outer.into(), inner.into()),
        None => (text, String::new()),
    }
}
