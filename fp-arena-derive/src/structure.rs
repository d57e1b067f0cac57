//! `#[state]` on a struct.

use crate::{
    options::{Options, take_fraction_bits},
    padding,
};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{
    Data, DeriveInput, Error, Expr, Field, Fields, Generics, Ident, Member, Type, ext::IdentExt,
    parse_quote,
};

/// The user's fields, column by column, and the padding added between them.
struct Members {
    names: Vec<Member>,
    types: Vec<Type>,
    fraction_bits: Vec<Option<Expr>>,
    pad_names: Vec<Ident>,
    pad_types: Vec<Type>,
}

pub(crate) fn expand(
    mut item: DeriveInput,
    mut fields: Fields,
    options: &Options,
) -> syn::Result<TokenStream> {
    if fields.is_empty() {
        return Err(Error::new_spanned(item.ident, "a state struct needs a field"));
    }
    let mut members = Members::read(&mut fields)?;
    // The length of an array cannot be computed from a generic parameter.
    if !options.no_padding && item.generics.params.is_empty() {
        members.pad(&mut fields, options);
    }
    if let Data::Struct(data) = &mut item.data {
        data.fields = fields;
    }

    let generics = members.bound(&item.generics);
    let derive = (item.generics.type_params().count() == 0)
        .then(|| options.derive(&["Clone", "Copy", "PartialEq", "Eq"]));
    let repr = options.repr.is_none().then(|| quote!(#[repr(C)]));
    let standard = standard_impls(&item.ident, &generics, &members, options);
    let state = state_impl(&item.ident, &generics, &members, options);
    Ok(quote!(#derive #repr #item #standard #state))
}

impl Members {
    fn read(fields: &mut Fields) -> syn::Result<Self> {
        let mut fraction_bits = Vec::new();
        for field in fields.iter_mut() {
            padding::refuse_unportable(&field.ty)?;
            fraction_bits.push(take_fraction_bits(&mut field.attrs)?);
        }
        Ok(Self {
            names: fields.members().collect(),
            types: fields.iter().map(|field| field.ty.clone()).collect(),
            fraction_bits,
            pad_names: Vec::new(),
            pad_types: Vec::new(),
        })
    }

    fn pad(&mut self, fields: &mut Fields, options: &Options) {
        let Fields::Named(fields) = fields else { return };
        let align = options.align.unwrap_or(1);
        let shapes: Vec<_> = self.types.iter().map(padding::size_and_align).collect();
        let uses_serde = options.provides("Serialize") || options.provides("Deserialize");
        let skip = uses_serde.then(|| quote!(#[serde(skip)]));
        for gap in padding::possible_gaps(&self.types, align).into_iter().rev() {
            // The compiler prints this name as a missing field, so it gives the remedy.
            let name = format_ident!("_end_the_literal_with_dot_dot_default_{gap}");
            let ty: Type = parse_quote! {
                ::fp_arena::__private::Padding<
                    { ::fp_arena::__private::gap(&[#(#shapes),*], #gap, #align) }
                >
            };
            // Public, or `..Default::default()` would not compile in other modules.
            let field: Field = parse_quote!(#[doc(hidden)] #skip pub #name: #ty);
            fields.named.insert(gap, field);
            self.pad_names.push(name);
            self.pad_types.push(ty);
        }
    }

    /// Bounds the fields and not the parameters, so that the `T` of an `Id<T>` can be any type.
    fn bound(&self, generics: &Generics) -> Generics {
        let mut bounded = generics.clone();
        let predicates = &mut bounded.make_where_clause().predicates;
        for parameter in generics.type_params().map(|parameter| &parameter.ident) {
            predicates.push(parse_quote!(#parameter: 'static));
        }
        if generics.type_params().count() > 0 {
            for ty in &self.types {
                predicates.push(parse_quote!(#ty: ::fp_arena::State));
            }
        }
        bounded
    }

    fn labels(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(label)
    }
}

/// A field's name in the schema.
pub(crate) fn label(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(position) => position.index.to_string(),
    }
}

fn standard_impls(
    name: &Ident,
    generics: &Generics,
    members: &Members,
    options: &Options,
) -> TokenStream {
    let Members { names, pad_names, .. } = members;
    let title = name.unraw().to_string();
    let labels = members.labels();
    let debug = match names[0] {
        Member::Named(_) => quote!(f.debug_struct(#title) #(.field(#labels, &self.#names))*),
        Member::Unnamed(_) => quote!(f.debug_tuple(#title) #(.field(&self.#names))*),
    };
    let debug = quote! {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #debug.finish() }
    };
    let default = quote! {
        #[inline]
        fn default() -> Self {
            Self {
                #(#names: ::fp_arena::State::initial(),)*
                #(#pad_names: ::fp_arena::__private::Padding::ZERO,)*
            }
        }
    };
    let mut impls = vec![("fmt", "Debug", debug), ("default", "Default", default)];
    if generics.type_params().count() > 0 {
        let eq = quote!(fn eq(&self, other: &Self) -> bool { #(self.#names == other.#names)&&* });
        impls.extend([
            (
                "clone",
                "Clone",
                quote!(
                    fn clone(&self) -> Self {
                        *self
                    }
                ),
            ),
            ("marker", "Copy", quote!()),
            ("cmp", "PartialEq", eq),
            ("cmp", "Eq", quote!()),
        ]);
    }

    let (parameters, arguments, bounds) = generics.split_for_impl();
    let missing = impls.into_iter().filter(|(_, name, _)| !options.provides(name));
    missing
        .map(|(module, implemented, body)| {
            let (module, implemented) = (format_ident!("{module}"), format_ident!("{implemented}"));
            quote! {
                #[automatically_derived]
                impl #parameters ::core::#module::#implemented for #name #arguments #bounds { #body }
            }
        })
        .collect()
}

fn state_impl(
    name: &Ident,
    generics: &Generics,
    members: &Members,
    options: &Options,
) -> TokenStream {
    let Members { names, types, pad_names, pad_types, .. } = members;
    // In a `const` block, so that the user's expression cannot `return` a false schema.
    let scaled = |bits: &Option<Expr>| {
        bits.as_ref().map(|bits| quote!(.with_fraction_bits(const { (#bits) as u8 })))
    };
    let axes = options.axes.then(|| quote!(.with_axes()));
    let schemas: Vec<_> = (types.iter().zip(members.fraction_bits.iter().map(scaled)))
        .map(|(ty, scale)| quote!(<#ty as ::fp_arena::State>::schema() #scale #axes))
        .collect();
    let labels = members.labels();
    let schema = match (&names[..], options.align) {
        ([Member::Unnamed(_)], None) => schemas[0].clone(),
        _ => quote! {
            ::fp_arena::Schema::structure::<Self>([
                #((#labels, ::core::mem::offset_of!(Self, #names), #schemas)),*
            ])
        },
    };
    let scale = scaled(&options.fraction_bits);
    let forced_align = options.align.unwrap_or(1);
    let complaint = format!(
        "`{name}` has padding that `#[state]` cannot add here: put the widest fields first, and \
         fill what is left with a field such as `spare: [u8; 3]`"
    );
    let check_now = generics.params.is_empty().then(|| {
        quote! { const _: usize = <#name as ::fp_arena::State>::ALIGN; }
    });
    let (parameters, arguments, bounds) = generics.split_for_impl();

    quote! {
        // SAFETY: every field is state, and `ALIGN` compiles only if they leave no byte uncovered.
        unsafe impl #parameters ::fp_arena::State for #name #arguments #bounds {
            const ZERO: Self = Self {
                #(#names: <#types as ::fp_arena::State>::ZERO,)*
                #(#pad_names: ::fp_arena::__private::Padding::ZERO,)*
            };
            const ALIGN: usize = ::fp_arena::__private::checked_align::<Self>(
                &[#((
                    ::core::mem::offset_of!(Self, #names),
                    ::core::mem::size_of::<#types>(),
                    <#types as ::fp_arena::State>::ALIGN,
                )),*],
                0 #(+ ::core::mem::size_of::<#pad_types>())*,
                #forced_align,
            )
            .expect(#complaint);
            fn schema() -> ::fp_arena::Schema {
                #schema #scale
            }
            #[inline]
            fn is_valid(bytes: &[u8]) -> bool {
                bytes.len() == ::core::mem::size_of::<Self>()
                    #(&& <#types as ::fp_arena::State>::is_valid(
                        &bytes[::core::mem::offset_of!(Self, #names)..]
                            [..::core::mem::size_of::<#types>()]
                    ))*
                    #(&& bytes[::core::mem::offset_of!(Self, #pad_names)..]
                        [..::core::mem::size_of::<#pad_types>()].iter().all(|&byte| byte == 0))*
            }
            #[inline]
            fn initial() -> Self {
                ::core::default::Default::default()
            }
        }
        #check_now
    }
}
