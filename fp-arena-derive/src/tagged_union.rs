//! `#[state]` on an enum with data, which stays an ordinary enum and is stored in a `Packed`.

use crate::{
    options::{Options, take_fraction_bits, take_named},
    padding,
};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DeriveInput, Error, Ident, Member, Type, ext::IdentExt};

/// A variant's fields, column by column.
struct Variant {
    name: Ident,
    members: Vec<Member>,
    types: Vec<Type>,
    schemas: Vec<TokenStream>,
    is_default: bool,
}

impl Variant {
    fn read(variant: &mut syn::Variant) -> syn::Result<Self> {
        let mut schemas = Vec::new();
        for field in &mut variant.fields {
            padding::refuse_unportable(&field.ty)?;
            let bits = take_fraction_bits(&mut field.attrs)?;
            let scale = bits.map(|bits| quote!(.with_fraction_bits(const { (#bits) as u8 })));
            let ty = &field.ty;
            schemas.push(quote!(<#ty as ::fp_arena::State>::schema() #scale));
        }
        Ok(Self {
            name: variant.ident.clone(),
            members: variant.fields.members().collect(),
            types: variant.fields.iter().map(|field| field.ty.clone()).collect(),
            schemas,
            is_default: !take_named(&mut variant.attrs, "default").is_empty(),
        })
    }

    fn size(&self) -> TokenStream {
        let shapes = self.types.iter().map(padding::size_and_align);
        quote!(1 #(+ #shapes.0)*)
    }

    fn describe(&self) -> TokenStream {
        let (Self { types, schemas, .. }, name) = (self, self.name.unraw().to_string());
        let labels = self.members.iter().map(crate::structure::label);
        quote! {
            (#name, [#(::fp_arena::__private::describe_field::<#types>(#labels, #schemas)),*].into())
        }
    }

    fn pack(&self, tag: u8) -> TokenStream {
        let Self { name, members, .. } = self;
        let fields: Vec<_> = (0..members.len()).map(|at| format_ident!("field_{at}")).collect();
        quote! {
            Self::#name { #(#members: #fields),* } => {
                ::fp_arena::__private::put_field(&mut bytes, #tag);
                #(::fp_arena::__private::put_field(&mut bytes, #fields);)*
            }
        }
    }

    fn unpack(&self, tag: u8) -> TokenStream {
        let Self { name, members, .. } = self;
        quote!(#tag => Self::#name { #(#members: ::fp_arena::__private::take_field(&mut bytes)?),* },)
    }
}

pub(crate) fn expand(
    mut item: DeriveInput,
    mut data: DataEnum,
    options: &Options,
) -> syn::Result<TokenStream> {
    let name = item.ident.clone();
    if !item.generics.params.is_empty() || data.variants.len() > 256 {
        let limits = "a state enum with data has at most 256 variants, and no generic parameters";
        return Err(Error::new_spanned(name, limits));
    }
    let variants: Vec<_> = data.variants.iter_mut().map(Variant::read).collect::<Result<_, _>>()?;
    item.data = Data::Enum(data);

    let default = (!options.provides("Default")).then(|| {
        let chosen = variants.iter().find(|variant| variant.is_default).unwrap_or(&variants[0]);
        let Variant { name: variant, members, .. } = chosen;
        quote! {
            #[automatically_derived]
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self::#variant { #(#members: ::fp_arena::State::initial()),* }
                }
            }
        }
    });
    let derive = options.derive(&["Clone", "Copy", "Debug", "PartialEq", "Eq"]);
    let sizes = variants.iter().map(Variant::size);
    let size = quote!(::fp_arena::__private::largest(&[#(#sizes),*]));
    let (first_types, types) = (&variants[0].types, variants.iter().flat_map(|it| &it.types));
    let described = variants.iter().map(Variant::describe);
    let packs = variants.iter().zip(0..=u8::MAX).map(|(variant, tag)| variant.pack(tag));
    let unpacks = variants.iter().zip(0..=u8::MAX).map(|(variant, tag)| variant.unpack(tag));
    let bits = options.fraction_bits.as_ref();
    let scale = bits.map(|bits| quote!(.with_fraction_bits(const { (#bits) as u8 })));

    Ok(quote! {
        #derive
        #item
        #default
        // SAFETY: an array of bytes has no padding.
        unsafe impl ::fp_arena::Pack for #name {
            type Bytes = [::core::primitive::u8; #size];
            const ZERO: Self::Bytes = {
                let (mut bytes, offset) = ([0; #size], 0);
                let offset = ::fp_arena::__private::put_zero::<::core::primitive::u8>(&mut bytes, offset);
                #(let offset = ::fp_arena::__private::put_zero::<#first_types>(&mut bytes, offset);)*
                let _ = offset;
                bytes
            };
            const ALIGN: usize = (true #(& (<#types as ::fp_arena::State>::ALIGN > 0))*) as usize;
            fn schema() -> ::fp_arena::Schema {
                ::fp_arena::Schema::tagged_union::<Self::Bytes>([#(#described),*]) #scale
            }
            #[inline]
            fn initial() -> Self {
                ::core::default::Default::default()
            }
            #[inline]
            fn pack(self, mut bytes: &mut [::core::primitive::u8]) {
                match self { #(#packs)* }
            }
            #[inline]
            fn unpack(mut bytes: &[::core::primitive::u8]) -> ::core::option::Option<Self> {
                let value = match ::fp_arena::__private::take_field::<::core::primitive::u8>(&mut bytes)? {
                    #(#unpacks)*
                    #[allow(unreachable_patterns)]
                    _ => return ::core::option::Option::None,
                };
                ::fp_arena::__private::is_unused(bytes).then_some(value)
            }
        }
    })
}
