//! Enums and structs.

use super::{
    block, braced,
    names::{Names, arguments, member, summary, variable},
};
use crate::surface::{Surface, split_type, text_of};
use syn::{Field, ItemEnum, ItemStruct};

pub(super) fn write(surface: &Surface, names: &Names) -> Vec<String> {
    let enums = surface.enums.iter().map(|it| enumeration(it, names));
    enums.chain(surface.structs.iter().map(|it| structure(it, surface, names))).collect()
}

fn access(name: &str, names: &Names) -> &'static str {
    if names.is_public(name) { "public" } else { "internal" }
}

fn enumeration(item: &ItemEnum, names: &Names) -> String {
    let variants = item.variants.iter().map(|variant| {
        let value =
            variant.discriminant.iter().map(|(_, value)| text_of(value)).collect::<String>();
        format!("{}{} = {value},\n", summary(&variant.attrs, member), variant.ident)
    });
    let name = item.ident.to_string();
    let head = format!(
        "{}{} enum {}",
        summary(&item.attrs, member),
        access(&name, names),
        names.value(&name)
    );
    braced(&head, &variants.collect::<String>())
}

fn field_name(field: &Field) -> String {
    field.ident.iter().map(ToString::to_string).collect()
}

fn structure(item: &ItemStruct, surface: &Surface, names: &Names) -> String {
    let rust_name = item.ident.to_string();
    let (name, access) = (names.value(&rust_name), access(&rust_name, names));
    let head =
        format!("{}[StructLayout(LayoutKind.Sequential)]\n{access}", summary(&item.attrs, member));
    match item.fields.iter().map(field_name).collect::<String>().as_str() {
        "bits" => {
            return block(
                &format!("{head} readonly struct {name} : IEquatable<{name}>, IId"),
                &id(&name),
            );
        }
        "id" | "key" => {
            return braced(
                &format!("{head} readonly partial struct {name}"),
                "private readonly ulong _handle;",
            );
        }
        _ => {}
    }

    let mut members: Vec<_> = item.fields.iter().map(|it| field(it, names)).collect();
    let initialises = |function| arguments(function).any(|(_, ty)| split_type(ty).1 == rust_name);
    let mut functions = surface.functions.iter().map(|(_, function)| function);
    if let Some(init) =
        functions.find(|it| it.sig.ident.to_string().ends_with("_init") && initialises(*it))
    {
        let body = format!(
            "{name} def;\nNative.{}(&def, (nuint)sizeof({name})).Check();\nreturn def;",
            init.sig.ident
        );
        let doc = "/// <summary>The defaults. Start from these: one made with <c>new</c> is refused.</summary>";
        members
            .push(braced(&format!("{doc}\npublic static {name} Default"), &braced("get", &body)));
        if names.is_public(&rust_name) {
            members.extend(item.fields.iter().skip(1).map(|it| with(&name, it, names)));
        }
    }
    block(&format!("{head} unsafe partial struct {name}"), &members)
}

fn id(name: &str) -> Vec<String> {
    include_str!("id.cs.in")
        .replace("$Name", name)
        .trim_end()
        .split("\n\n")
        .map(String::from)
        .collect()
}

fn field(field: &Field, names: &Names) -> String {
    let (name, doc) = (field_name(field), summary(&field.attrs, member));
    let (hidden, name) = (format!("_{}", variable(&name)), member(&name));
    match text_of(&field.ty).as_str() {
        _ if field.attrs.is_empty() => format!("private uint {hidden};"),
        // A `bool` would make the struct need marshalling.
        "bool" => format!(
            "private byte {hidden};\n\n{doc}public bool {name} {{ readonly get => {hidden} != 0; set => {hidden} = value.ToByte(); }}"
        ),
        _ => format!("{doc}public {} {name};", names.native(&field.ty)),
    }
}

/// A method that gives a copy with one field changed.
fn with(owner: &str, field: &Field, names: &Names) -> String {
    let (name, ty) = (member(&field_name(field)), names.value(&text_of(&field.ty)));
    let signature = format!("public readonly {owner} With{name}({ty} value)");
    format!(
        "/// <inheritdoc cref=\"{name}\"/>\n{signature} {{ var copy = this; copy.{name} = value; return copy; }}"
    )
}
