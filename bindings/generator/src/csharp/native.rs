//! The imports of the native library.

use super::{
    block,
    names::{Names, arguments, variable},
};
use crate::surface::{Surface, text_of};
use syn::ReturnType;

const LIBRARY: &str = r#"#if (UNITY_IOS || UNITY_TVOS) && !UNITY_EDITOR
private const string Name = "__Internal";
#else
private const string Name = "fp";
#endif"#;

pub(super) fn write(surface: &Surface, names: &Names) -> Vec<String> {
    let constants = surface.constants.iter().map(|it| {
        format!(
            "internal const {} {} = {};",
            names.value(&text_of(&it.ty)),
            it.ident,
            text_of(&it.expr)
        )
    });
    let imports = surface.functions.iter().map(|(_, function)| {
        let result = match &function.sig.output {
            ReturnType::Type(_, ty) => names.native(ty),
            ReturnType::Default => "void".into(),
        };
        let declare = |(name, ty): (String, _)| format!("{} {}", names.native(ty), variable(&name));
        let parameters = arguments(function).map(declare).collect::<Vec<_>>().join(", ");
        let import =
            "[DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]";
        format!("{import}\ninternal static extern {result} {}({parameters});", function.sig.ident)
    });
    let members: Vec<_> = [LIBRARY.into()].into_iter().chain(constants).chain(imports).collect();
    vec![block("internal static unsafe class Native", &members)]
}
