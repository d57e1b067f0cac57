//! The method that wraps a function.

use super::{
    braced,
    names::{Names, arguments, member, summary, variable},
    owners::{Kind, Owner},
};
use crate::surface::{split_type, text_of};
use std::collections::VecDeque;
use syn::{ItemFn, ReturnType};

/// An argument of the function. Its type is `outer<inner>`, or just `outer`.
struct Argument {
    name: String,
    outer: String,
    inner: String,
}

#[derive(Default)]
struct Method {
    is_instance: bool,
    /// Whether it changes the struct that it is called on.
    is_mutating: bool,
    parameters: Vec<String>,
    /// Those with a default, which come last.
    optional: Vec<String>,
    /// The statements before the call.
    prelude: Vec<String>,
    /// The declarations of the `fixed` statements around the call.
    pins: Vec<String>,
    arguments: Vec<String>,
    output: Option<Output>,
}

struct Output {
    ty: String,
    expression: String,
    /// Whether the call is repeated until `buffer` is long enough.
    is_list: bool,
}

/// `None` for a function that the package wraps itself: one with untyped memory or callbacks.
pub(super) fn write(function: &ItemFn, owner: &Owner, names: &Names) -> Option<String> {
    let (symbol, doc) = (function.sig.ident.to_string(), summary(&function.attrs, variable));
    let ReturnType::Type(_, returned) = &function.sig.output else { return None };
    let (name, returned) = (member(&symbol[owner.prefix.len()..]), text_of(returned));
    if symbol.ends_with("_init") || returned.starts_with('*') {
        return None;
    }
    if name == "Destroy" {
        let dispose = format!("public void Dispose() => Native.{symbol}(this).CheckUnlessStale();");
        return (owner.kind == Kind::Handle).then(|| doc + &dispose);
    }

    let argument = |(name, ty)| {
        let (outer, inner) = split_type(ty);
        Argument { name, outer, inner }
    };
    let (mut method, mut rest) = (Method::default(), arguments(function).map(argument).collect());
    method.take_instance(&mut rest, owner);
    let is_public = |it: &Argument| names.is_public(&it.outer) && names.is_public(&it.inner);
    if !rest.iter().all(is_public) {
        return None;
    }
    while let Some(argument) = rest.pop_front() {
        method.take(argument, &mut rest, names);
    }

    let call = format!("Native.{symbol}({})", method.arguments.join(", "));
    let modifier = match (method.is_instance, owner.kind) {
        (false, _) => "static ",
        (true, Kind::Math) if !method.is_mutating => "readonly ",
        _ => "",
    };
    let parameters = [&method.parameters[..], &method.optional].concat().join(", ");
    let head = |ty: &str| format!("{doc}public {modifier}{ty} {name}({parameters})");
    Some(match returned.as_str() {
        "FpStatus" => {
            // A session's calls run the game, whose own exception is the one to throw.
            let check = if owner.name == "Session" { "Check(_callbacks)" } else { "Check()" };
            braced(
                &head(method.output.as_ref().map_or("void", |it| &it.ty)),
                &method.body(&call, check),
            )
        }
        "RawFp" => format!("{} => Fp.FromRaw({call});", head("Fp")),
        _ => format!("{} => {call};", head(&names.value(&returned))),
    })
}

impl Method {
    /// Takes the leading arguments, if they are those that an instance of the owner supplies.
    fn take_instance(&mut self, rest: &mut VecDeque<Argument>, owner: &Owner) {
        if let Some(this) = rest.pop_front_if(|it| it.outer == "InOut") {
            (self.is_instance, self.is_mutating) = (true, true);
            self.pins.push(format!("{}* {} = &this", owner.name, this.name));
            return self.arguments.push(this.name);
        }
        let leading = rest.iter().map(|it| &it.outer).take(owner.supplies.len());
        if !owner.supplies.is_empty() && leading.eq(owner.supplies.iter().map(|(ty, _)| ty)) {
            self.is_instance = true;
            rest.drain(..owner.supplies.len());
            self.arguments.extend(owner.supplies.iter().map(|&(_, supplied)| supplied.into()));
        }
    }

    /// Takes an argument, and the sizes and counts after it that belong to it.
    fn take(&mut self, argument: Argument, rest: &mut VecDeque<Argument>, names: &Names) {
        let mut next_is = |ty: &str| rest.pop_front_if(|it| it.outer == ty).is_some();
        let (Argument { outer, inner, .. }, name) = (&argument, variable(&argument.name));
        let ty = names.value(match outer.as_str() {
            "Text" => "u8",
            _ if inner.is_empty() => outer,
            _ => inner,
        });
        let pin = |source: &str| format!("{ty}* {name}Pointer = {source}");
        let (parameter, passed) = match outer.as_str() {
            "Out" => {
                let (is_sized, is_list) = (next_is("Size"), next_is("Capacity"));
                if is_list {
                    rest.pop_front();
                }
                return self.take_output(&argument, is_sized, is_list, names);
            }
            "Optional" => {
                self.optional.push(format!("{ty}? {name} = null"));
                self.prelude.push(format!("var {name}Value = {name}.GetValueOrDefault();"));
                return self.arguments.push(format!("{name}.HasValue ? &{name}Value : null"));
            }
            "In" if next_is("Count") => {
                // Mono 6 cannot pin a read-only span itself.
                self.pins.push(pin(&format!("&MemoryMarshal.GetReference({name})")));
                (
                    format!("ReadOnlySpan<{ty}> {name}"),
                    format!("{name}Pointer, (nuint){name}.Length"),
                )
            }
            "In" => (format!("{ty} {name}"), format!("&{name}")),
            "Each" => {
                let count = self.arguments.last().and_then(|it| it.rsplit("(nuint)").next());
                let count = count.unwrap_or_default();
                self.prelude
                    .push(format!("Interop.CheckRoom({name}.Length, {count}, nameof({name}));"));
                self.pins.push(pin(&name));
                (format!("Span<{ty}> {name}"), format!("{name}Pointer"))
            }
            "Text" => {
                self.pins.push(pin(&format!("Interop.Encode({name})")));
                (format!("string {name}"), format!("{name}Pointer"))
            }
            "bool" => (format!("bool {name}"), format!("{name}.ToByte()")),
            "usize" | "u32" if name != "peer" => {
                (format!("int {name}"), format!("Interop.Unsigned({name}, nameof({name}))"))
            }
            _ => match name.strip_suffix("Us") {
                Some(name) => (format!("TimeSpan {name}"), format!("Interop.Microseconds({name})")),
                None => (format!("{ty} {name}"), name),
            },
        };
        self.parameters.push(parameter);
        self.arguments.push(passed);
    }

    fn take_output(&mut self, argument: &Argument, is_sized: bool, is_list: bool, names: &Names) {
        let (ty, native) = (names.value(&argument.inner), names.blittable(&argument.inner));
        self.arguments.push(if is_list { "items" } else { "&result" }.into());
        self.arguments.extend(is_sized.then(|| format!("(nuint)sizeof({ty})")));
        let (ty, expression) = match (argument.inner.as_str(), is_list) {
            ("bool", false) => (ty, "result != 0"),
            ("usize" | "Count" | "u32", false) => ("int".into(), "(int)result"),
            (_, false) => (ty, "result"),
            ("c_char", true) => ("string".into(), "Interop.Decode(items)"),
            ("u8", true) => ("byte[]".into(), "buffer.AsSpan(0, (int)count).ToArray()"),
            (_, true) => (format!("Span<{ty}>"), "buffer.AsSpan(0, (int)count)"),
        };
        if is_list {
            match native.as_str() {
                "byte" => self.prelude.push("var buffer = Array.Empty<byte>();".into()),
                _ => self.parameters.push(format!("ref {native}[] buffer")),
            }
            self.pins.push(format!("{native}* items = buffer"));
            self.arguments.push("Interop.Capacity(buffer), &count".into());
        }
        self.prelude.push(if is_list {
            "nuint count;".into()
        } else {
            format!("{native} result;")
        });
        self.output = Some(Output { ty, expression: expression.into(), is_list });
    }

    fn body(&self, call: &str, check: &str) -> String {
        let pinned = |statements: String| match self.pins.is_empty() {
            true => statements,
            false => {
                let heads: Vec<_> = self.pins.iter().map(|pin| format!("fixed ({pin})")).collect();
                braced(&heads.join("\n"), &statements)
            }
        };
        let rest = match &self.output {
            None => pinned(format!("{call}.{check};")),
            Some(Output { expression, is_list: false, .. }) => {
                pinned(format!("{call}.{check};\nreturn {expression};"))
            }
            Some(Output { expression, .. }) => {
                let attempt = format!(
                    "var status = {call};\nif (status.Fits(ref buffer, count)) return {expression};"
                );
                braced("while (true)", &pinned(attempt))
            }
        };
        self.prelude.iter().map(|statement| format!("{statement}\n")).chain([rest]).collect()
    }
}
