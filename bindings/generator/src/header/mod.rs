//! The C header: the surface in plain Rust types, given to cbindgen.

use crate::surface::{Surface, split_type};
use anyhow::Result;
use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, Style};
use quote::quote;
use std::fs;
use syn::{
    Field, ItemFn, Type, Visibility, parse_quote,
    visit_mut::{self, VisitMut},
};

pub(crate) fn write(surface: &Surface) -> Result<String> {
    let Surface { constants, enums, structs, callbacks, functions } = surface;
    let functions = functions.iter().map(|(_, function)| function);
    let mut file: syn::File = syn::parse2(quote! {
        #(#constants)* #(#[repr(u32)] #enums)* #(#structs)* #(#callbacks)* #(#functions)*
    })?;
    Lower.visit_file_mut(&mut file);

    let folder = tempfile::tempdir()?;
    let source = folder.path().join("surface.rs");
    fs::write(&source, quote!(#file).to_string())?;
    let mut header = Vec::new();
    Builder::new().with_config(config()).with_src(source).generate()?.write(&mut header);
    Ok(tidy(&String::from_utf8(header)?))
}

/// Gives each enum one form for every dialect, a number with constants, in place of cbindgen's
/// three. It also drops the word `struct` wherever the type's name is enough.
fn tidy(header: &str) -> String {
    let (mut lines, mut tidied) = (header.lines(), String::new());
    while let Some(line) = lines.next() {
        let is_pointer_field = line.starts_with("    const struct") && line.ends_with(';');
        if let Some(name) = line.strip_prefix("enum ") {
            let variants = lines.by_ref().skip_while(|line| *line != " {").skip(1);
            let variants: Vec<_> = variants.take_while(|line| *line != "};").collect();
            tidied += &format!("typedef uint32_t {name};\nenum {{\n{}\n}};\n", variants.join("\n"));
            lines.find(|line| line.is_empty());
        } else if line.starts_with("#define FP_PEER_") {
            // Without a suffix it is a `long`, which C++ does not narrow in braces.
            tidied += &format!("{line}U");
        } else if line.starts_with("typedef struct") || is_pointer_field {
            tidied += line;
        } else {
            tidied += &line.replace("struct Fp", "Fp");
        }
        tidied.push('\n');
    }
    tidied
}

fn config() -> Config {
    let mut config = Config {
        language: Language::C,
        header: Some(include_str!("preface.h").trim_end().into()),
        after_includes: Some(include_str!("numbers.h").trim_end().into()),
        trailer: Some(include_str!("types.h").trim_end().into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::Cxx,
        tab_width: 4,
        ..Config::default()
    };
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config
}

/// Makes every item public, and every pointer a raw one.
struct Lower;

impl VisitMut for Lower {
    fn visit_visibility_mut(&mut self, visibility: &mut Visibility) {
        *visibility = parse_quote!(pub);
    }

    fn visit_field_mut(&mut self, field: &mut Field) {
        if field.attrs.is_empty() && field.ident.as_ref().is_some_and(|name| name == "size") {
            field
                .attrs
                .push(parse_quote!(#[doc = " Its `sizeof`, which its `_init` function sets."]));
        }
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        function.attrs.retain(|attribute| attribute.path().is_ident("doc"));
        let optional = function.sig.inputs.iter().filter_map(|input| match input {
            syn::FnArg::Typed(it) if split_type(&it.ty).0 == "Optional" => Some(&it.pat),
            _ => None,
        });
        for name in optional {
            let line = format!(" `{}` may be null, for the defaults.", quote!(#name));
            function.attrs.push(parse_quote!(#[doc = #line]));
        }
        function.attrs.push(parse_quote!(#[no_mangle]));
        function.block.stmts.clear();
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        let (outer, inner) = split_type(ty);
        let lowered = match outer.as_str() {
            "In" | "Optional" => format!("*const {inner}"),
            "Out" | "InOut" | "Each" => format!("*mut {inner}"),
            "Text" => "*const c_char".into(),
            "Context" => "*mut c_void".into(),
            "Count" | "Capacity" | "Size" => "usize".into(),
            "RawFp" => "Fp".into(),
            _ => return visit_mut::visit_type_mut(self, ty),
        };
        *ty = syn::parse_str(&lowered).expect("it is made of a type");
        visit_mut::visit_type_mut(self, ty);
    }
}
