//! The `#[state]` attribute. Use it through `fp-arena`, which documents it.

#![forbid(unsafe_code)]

mod enumeration;
mod options;
mod padding;
mod structure;
mod tagged_union;

use options::Options;
use proc_macro::TokenStream;
use syn::{Data, DeriveInput, Error, Fields, parse_macro_input};

/// Implements `fp_arena::State` for a struct or a fieldless enum, and `fp_arena::Pack` for an enum
/// with data.
#[proc_macro_attribute]
pub fn state(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let item = parse_macro_input!(item as DeriveInput);
    expand(arguments.into(), item).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(
    arguments: proc_macro2::TokenStream,
    mut item: DeriveInput,
) -> syn::Result<proc_macro2::TokenStream> {
    let options = Options::take(arguments, &mut item.attrs)?;
    match item.data.clone() {
        Data::Struct(data) => structure::expand(item, data.fields, &options),
        Data::Enum(data) if data.variants.iter().any(|it| !matches!(it.fields, Fields::Unit)) => {
            tagged_union::expand(item, data, &options)
        }
        Data::Enum(data) => enumeration::expand(item, data, &options),
        Data::Union(_) => Err(Error::new_spanned(item.ident, "a union cannot be state")),
    }
}
