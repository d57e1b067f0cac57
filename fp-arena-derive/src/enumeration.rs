//! `#[state]` on a fieldless enum.

use crate::options::{Options, take_named};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DeriveInput, Error, ext::IdentExt};

const REPRS: [&str; 6] = ["u8", "u16", "u32", "i8", "i16", "i32"];

pub(crate) fn expand(
    mut item: DeriveInput,
    mut data: DataEnum,
    options: &Options,
) -> syn::Result<TokenStream> {
    let name = item.ident.clone();
    let variants: Vec<_> = data.variants.iter().map(|variant| variant.ident.clone()).collect();
    let Some(first) = variants.first() else {
        return Err(Error::new_spanned(name, "a state enum needs a variant"));
    };
    let smallest = format_ident!("{}", if variants.len() <= 256 { "u8" } else { "u16" });
    let repr = options.repr.as_ref().unwrap_or(&smallest);
    if options.align.is_some() || !REPRS.iter().any(|allowed| repr == allowed) {
        return Err(Error::new_spanned(
            name,
            "a state enum's `repr` is an integer of 8 to 32 bits",
        ));
    }
    let repr_attr = options.repr.is_none().then(|| quote!(#[repr(#repr)]));

    let default = (!options.provides("Default")).then(|| {
        let mut chosen = first.clone();
        for variant in &mut data.variants {
            if !take_named(&mut variant.attrs, "default").is_empty() {
                chosen = variant.ident.clone();
            }
        }
        quote!(impl ::core::default::Default for #name { fn default() -> Self { Self::#chosen } })
    });
    item.data = Data::Enum(data);
    let derive = options.derive(&["Clone", "Copy", "Debug", "PartialEq", "Eq"]);
    let labels = variants.iter().map(|variant| variant.unraw().to_string());

    Ok(quote! {
        #derive
        #repr_attr
        #item
        #default
        // An attribute macro that runs after this one could widen the enum.
        const _: () = ::core::assert!(::core::mem::size_of::<#name>() == ::core::mem::size_of::<#repr>());
        // SAFETY: the enum is one integer, and the schema lists every value it may have.
        unsafe impl ::fp_arena::State for #name {
            const ZERO: Self = Self::#first;
            const ALIGN: usize = ::core::mem::size_of::<#repr>();
            fn schema() -> ::fp_arena::Schema {
                ::fp_arena::Schema::enumeration::<Self>(&[#((#labels, Self::#variants as u32)),*])
            }
            #[inline]
            fn is_valid(bytes: &[u8]) -> bool {
                [#(Self::#variants),*].iter().any(|variant| ::fp_arena::bytes_of(variant) == bytes)
            }
            fn initial() -> Self {
                ::core::default::Default::default()
            }
        }
    })
}
