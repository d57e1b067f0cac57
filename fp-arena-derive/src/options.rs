//! What the attributes on a type and on its fields ask for.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{
    Attribute, Expr, Ident, LitInt, Path, Token, parenthesized, parse::Parser,
    punctuated::Punctuated,
};

/// The options of a whole type.
#[derive(Default)]
pub(crate) struct Options {
    pub(crate) no_padding: bool,
    pub(crate) axes: bool,
    pub(crate) fraction_bits: Option<Expr>,
    /// From `repr(align(N))`.
    pub(crate) align: Option<usize>,
    /// Any other `repr`: `C`, `transparent` or an integer type.
    pub(crate) repr: Option<Ident>,
    /// Traits that the user derives or writes.
    provided: Vec<String>,
}

impl Options {
    /// Reads the macro's arguments and the type's attributes, and removes the `state` ones.
    pub(crate) fn take(arguments: TokenStream, attrs: &mut Vec<Attribute>) -> syn::Result<Self> {
        let mut options = Self::default();
        options.read_arguments(arguments)?;
        for attr in take_named(attrs, "state") {
            options.read_arguments(attr.meta.require_list()?.tokens.clone())?;
        }
        for attr in attrs {
            if attr.path().is_ident("repr") {
                options.read_repr(attr)?;
            } else if attr.path().is_ident("derive") {
                let paths =
                    attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)?;
                let names = paths.iter().filter_map(|path| path.segments.last());
                options.provided.extend(names.map(|name| name.ident.to_string()));
            }
        }
        Ok(options)
    }

    fn read_arguments(&mut self, arguments: TokenStream) -> syn::Result<()> {
        let parser = syn::meta::parser(|meta| {
            match meta.path.require_ident()?.to_string().as_str() {
                "no_padding" => self.no_padding = true,
                "axes" => self.axes = true,
                "no_default" => self.provided.push("Default".into()),
                "no_debug" => self.provided.push("Debug".into()),
                "fraction_bits" => self.fraction_bits = Some(meta.value()?.parse()?),
                _ => {
                    let known =
                        "`axes`, `no_padding`, `no_default`, `no_debug` or `fraction_bits = N`";
                    return Err(meta.error(format!("expected {known}")));
                }
            }
            Ok(())
        });
        parser.parse2(arguments)
    }

    fn read_repr(&mut self, attr: &Attribute) -> syn::Result<()> {
        attr.parse_nested_meta(|meta| {
            if meta.path.is_ident("align") {
                let content;
                parenthesized!(content in meta.input);
                self.align = Some(content.parse::<LitInt>()?.base10_parse()?);
            } else if meta.path.is_ident("packed") || meta.path.is_ident("Rust") {
                return Err(meta.error("state needs the `C` layout"));
            } else {
                self.repr = Some(meta.path.require_ident()?.clone());
            }
            Ok(())
        })
    }

    /// Whether the user implements this trait.
    pub(crate) fn provides(&self, name: &str) -> bool {
        self.provided.iter().any(|provided| provided == name)
    }

    /// A `derive` of those traits that the user does not implement.
    pub(crate) fn derive(&self, traits: &[&str]) -> TokenStream {
        let missing = traits.iter().filter(|name| !self.provides(name));
        let names = missing.map(|name| Ident::new(name, Span::call_site()));
        quote!(#[derive(#(#names),*)])
    }
}

/// Removes `#[state(fraction_bits = N)]` from a field and returns `N`.
pub(crate) fn take_fraction_bits(attrs: &mut Vec<Attribute>) -> syn::Result<Option<Expr>> {
    let mut bits = None;
    for attr in take_named(attrs, "state") {
        attr.parse_nested_meta(|meta| {
            if !meta.path.is_ident("fraction_bits") {
                return Err(meta.error("expected `fraction_bits = N`"));
            }
            bits = Some(meta.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(bits)
}

/// Removes the attributes of this name and returns them.
pub(crate) fn take_named(attrs: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    attrs.extract_if(.., |attr| attr.path().is_ident(name)).collect()
}
