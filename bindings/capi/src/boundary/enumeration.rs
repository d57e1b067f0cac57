//! Enums that may hold any number, as C's can.

/// Declares a C enum. In Rust it is a number with constants, so an unknown value is no undefined
/// behaviour.
macro_rules! enumeration {
    (
        $(#[$doc:meta])*
        enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $value:literal,)+ }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(transparent)]
        pub(crate) struct $name(u32);

        #[allow(non_upper_case_globals, dead_code)]
        impl $name {
            $($(#[$variant_doc])* pub(crate) const $variant: Self = Self($value);)+

            /// The error for a value that has no name.
            pub(crate) fn unknown(self) -> $crate::boundary::Error {
                $crate::boundary::Error::invalid(format!("{} is no {}", self.0, stringify!($name)))
            }
        }
    };
}

/// Converts between a C enum and a Rust one, whose variants have the same names.
macro_rules! mirror {
    ($name:ident, $rust:ty: $($variant:ident),+) => {
        impl TryFrom<$name> for $rust {
            type Error = $crate::boundary::Error;

            fn try_from(value: $name) -> Result<Self, Self::Error> {
                match value {
                    $($name::$variant => Ok(Self::$variant),)+
                    _ => Err(value.unknown()),
                }
            }
        }

        impl From<$rust> for $name {
            fn from(value: $rust) -> Self {
                $(if matches!(value, <$rust>::$variant) { return Self::$variant; })+
                unreachable!("{value:?} is missing from {}", stringify!($name))
            }
        }
    };
}
