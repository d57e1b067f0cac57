//! Rust's names, types and comments in C#.

use crate::surface::{Surface, split_type, strings, text_of};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use std::collections::BTreeSet;
use syn::{Attribute, FnArg, ItemFn, Type};

/// Types that have no pointer, but that the package wraps.
const WRAPPED: [&str; 7] =
    ["FpList", "FpPool", "FpServer", "FpSession", "FpTick", "FpTypeKind", "FpValue"];

pub(super) struct Names {
    /// The types that users never see.
    internal: BTreeSet<String>,
}

impl Names {
    pub(super) fn new(surface: &Surface) -> Self {
        let is_pointer = |ty| matches!(split_type(ty).0.as_str(), "In" | "Text" | "Context");
        let with_pointers =
            surface.structs.iter().filter(|it| it.fields.iter().any(|it| is_pointer(&it.ty)));
        let internal =
            with_pointers.map(|it| it.ident.to_string()).chain(WRAPPED.map(String::from));
        Self { internal: internal.collect() }
    }

    pub(super) fn is_public(&self, name: &str) -> bool {
        let is_untyped = matches!(name, "c_void" | "Context") || name.ends_with("Callback");
        !is_untyped && !self.internal.contains(name)
    }

    /// A type that is no pointer, as users see it.
    pub(super) fn value(&self, name: &str) -> String {
        let builtin = match name {
            "u8" | "c_char" => "byte",
            "u16" => "ushort",
            "u32" => "uint",
            "i32" => "int",
            "u64" => "ulong",
            "f64" => "double",
            "usize" | "Count" | "Capacity" | "Size" => "int",
            "c_void" => "void",
            "RawFp" => "Fp",
            "FpOptional" => "OptionalFp",
            "bool" | "Fp" => name,
            _ if name == "Context" || name.ends_with("Callback") => "IntPtr",
            _ if self.internal.contains(name) => return format!("Native{}", &name[2..]),
            _ => &name[2..],
        };
        builtin.into()
    }

    /// The same, as it crosses the boundary. It must need no marshalling.
    pub(super) fn blittable(&self, name: &str) -> String {
        match name {
            "bool" => "byte".into(),
            "RawFp" => "long".into(),
            "usize" | "Count" | "Capacity" | "Size" => "nuint".into(),
            _ => self.value(name),
        }
    }

    pub(super) fn native(&self, ty: &Type) -> String {
        match split_type(ty) {
            (outer, _) if outer == "Text" || outer == "*constc_char" => "byte*".into(),
            (outer, inner) if inner.is_empty() => self.blittable(&outer),
            (_, inner) => self.blittable(&inner) + "*",
        }
    }
}

pub(super) fn member(name: &str) -> String {
    name.to_upper_camel_case()
}

pub(super) fn variable(name: &str) -> String {
    match name {
        "event" => "@event".into(),
        _ => name.to_lower_camel_case(),
    }
}

/// Each argument's name and type.
pub(super) fn arguments(function: &ItemFn) -> impl Iterator<Item = (String, &Type)> {
    function.sig.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) => Some((text_of(&typed.pat), &*typed.ty)),
        FnArg::Receiver(_) => None,
    })
}

/// A doc comment as XML, which ends with a line break. `case` respells the names in it.
pub(super) fn summary(attributes: &[Attribute], case: fn(&str) -> String) -> String {
    let lines: Vec<_> = strings(attributes, "doc").map(|line| format!("///{line}")).collect();
    let text = lines.join("\n").replace('&', "&amp;").replace('<', "&lt;");
    let respell = |code: &str| match code.strip_prefix("FP_PEER_") {
        Some(peer) => format!("Peer.{}", member(peer)),
        None if code.chars().all(|it| it.is_lowercase() || it == '_') => case(code),
        None => code.into(),
    };
    let mark = |(index, piece): (usize, &str)| {
        if index % 2 == 1 { format!("<c>{}</c>", respell(piece)) } else { piece.into() }
    };
    let text: String = text.split('`').enumerate().map(mark).collect();
    format!("/// <summary>{}</summary>\n", text.trim_start_matches("/// "))
}
