//! Where a struct may need padding, as far as the spelling of its field types tells.
//!
//! A wrong guess here cannot make a struct unsound: the compiler checks the real layout afterwards.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Error, Expr, ExprLit, GenericArgument, Lit, PathArguments, PathSegment, Type};

/// Size and alignment in bytes, where known.
#[derive(Clone, Copy, Default)]
struct Shape {
    size: Option<usize>,
    align: Option<usize>,
}

fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        Type::Group(group) => last_segment(&group.elem),
        _ => None,
    }
}

fn scalar_size(ty: &Type) -> Option<usize> {
    let segment = last_segment(ty)?;
    match (segment.ident.to_string().as_str(), &segment.arguments) {
        ("u8" | "i8" | "bool", _) => Some(1),
        ("u16" | "i16", _) => Some(2),
        ("u32" | "i32", _) => Some(4),
        ("u64" | "i64" | "Fp", _) | ("Id" | "AssetId", PathArguments::AngleBracketed(_)) => Some(8),
        ("u128" | "i128", _) => Some(16),
        // The only options that are state are those of ids.
        ("Option", PathArguments::AngleBracketed(inner)) => {
            matches!(inner.args.first(), Some(GenericArgument::Type(_))).then_some(8)
        }
        _ => None,
    }
}

fn shape(ty: &Type) -> Shape {
    let Type::Array(array) = ty else {
        let size = scalar_size(ty);
        return Shape { size, align: size };
    };
    let element = shape(&array.elem);
    let len = match &array.len {
        Expr::Lit(ExprLit { lit: Lit::Int(len), .. }) => len.base10_parse::<usize>().ok(),
        _ => None,
    };
    Shape { size: element.size.zip(len).and_then(|(size, len)| size.checked_mul(len)), ..element }
}

/// The element type of nested arrays, as text.
fn innermost(ty: &Type) -> String {
    match ty {
        Type::Array(array) => innermost(&array.elem),
        _ => ty.to_token_stream().to_string(),
    }
}

/// Refuses the types that differ between targets, with the remedy.
pub(crate) fn refuse_unportable(ty: &Type) -> syn::Result<()> {
    let cause = match innermost(ty).as_str() {
        "f32" | "f64" => "floats differ between CPUs and cannot be state: use `Fp`",
        "usize" | "isize" => "this type's width differs between targets: use a sized integer",
        "String" | "& str" | "& 'static str" => {
            "text on the heap cannot be state: use `ShortString<N>`"
        }
        _ if matches!(ty, Type::Tuple(tuple) if !tuple.elems.is_empty()) => {
            "a tuple's layout differs between targets: use `Packed<(A, B)>`"
        }
        _ => return Ok(()),
    };
    Err(Error::new_spanned(ty, cause))
}

/// The gaps that may hold padding. Gap `i` precedes field `i`, and the last one ends the struct.
pub(crate) fn possible_gaps(types: &[Type], forced_align: usize) -> Vec<usize> {
    let mut gaps = Vec::new();
    let mut offset = Some(0_usize);
    // A power of two that divides the offset even when that is unknown.
    let mut divisor = 1;
    let misaligned = |offset: Option<usize>, divisor: usize, align: Option<usize>| {
        align.is_none_or(|align| !offset.unwrap_or(divisor).is_multiple_of(align))
    };
    for (index, ty) in types.iter().enumerate() {
        let Shape { size, align } = shape(ty);
        let follows_its_like = index == 0 || innermost(ty) == innermost(&types[index - 1]);
        if !follows_its_like && misaligned(offset, divisor, align) {
            gaps.push(index);
        }
        offset = offset.zip(size).zip(align).map(|((at, size), to)| at.next_multiple_of(to) + size);
        divisor = align.unwrap_or(1);
    }
    let uniform = forced_align == 1 && types.iter().all(|ty| innermost(ty) == innermost(&types[0]));
    let align = types.iter().try_fold(forced_align, |max, ty| Some(max.max(shape(ty).align?)));
    if !uniform && misaligned(offset, divisor, align) {
        gaps.push(types.len());
    }
    gaps
}

/// A constant expression for `(size, alignment)`. It names the type only if it must, because a
/// struct's padding cannot depend on `Id<Self>`.
pub(crate) fn size_and_align(ty: &Type) -> TokenStream {
    match shape(ty) {
        Shape { size: Some(size), align: Some(align) } => quote!((#size, #align)),
        _ => quote!((::core::mem::size_of::<#ty>(), <#ty as ::fp_arena::State>::ALIGN)),
    }
}
