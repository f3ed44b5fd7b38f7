//! Enums that scripts can name and the editor can complete, such as `TimeTrialProgress.State`.
//!
//! The bindings can only declare plain constants. This file holds every use of their lower-level
//! registration, which is not a stable API, so check it when the `godot` crate is updated.

use std::borrow::Cow;

use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

pub trait ClassEnum {
    /// The class that holds the enum.
    type Owner: GodotClass;
    const NAME: &'static str;
    const VALUES: &'static [(&'static str, i64)];

    /// Call it once, after the classes have been registered.
    fn register() {
        let enumerators =
            Self::VALUES.iter().map(|&(name, value)| IntegerConstant::new(name, value)).collect();
        let kind = ConstantKind::Enum { name: Self::NAME.into(), enumerators };
        ExportConstant::new(Self::Owner::class_id(), kind).register();
    }

    /// How an argument, a return value or a property of this type is described to Godot.
    fn shape() -> GodotShape {
        let enumerators =
            Self::VALUES.iter().map(|&(name, value)| EnumeratorShape::new_int(name, value));
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: enumerators.collect(),
            godot_name: Some(Cow::Owned(format!("{}.{}", Self::Owner::class_id(), Self::NAME))),
            is_bitfield: false,
        }
    }
}

/// Declares an enum of a class. A released value never changes its number.
macro_rules! class_enum {
    (
        $owner:ident.$name:ident {
            $($(#[doc = $help:literal])+ $variant:ident: $constant:ident = $value:literal,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant = $value,)+
        }

        impl $crate::enums::ClassEnum for $name {
            type Owner = $owner;
            const NAME: &'static str = stringify!($name);
            const VALUES: &'static [(&'static str, i64)] = &[$((stringify!($constant), $value),)+];
        }

        impl GodotConvert for $name {
            type Via = i64;

            fn godot_shape() -> godot::meta::shape::GodotShape {
                <Self as $crate::enums::ClassEnum>::shape()
            }
        }

        impl ToGodot for $name {
            type Pass = godot::meta::conv::ByValue;

            fn to_godot(&self) -> i64 {
                *self as i64
            }
        }

        impl FromGodot for $name {
            fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
                match number {
                    $($value => Ok(Self::$variant),)+
                    _ => Err(ConvertError::new(format!(
                        "{number} is not a {}.{}",
                        stringify!($owner),
                        stringify!($name),
                    ))),
                }
            }
        }

        impl godot::register::property::SimpleVar for $name {}

        #[cfg(feature = "editor-help")]
        godot::sys::shard_add!(
            godot::private::__GODOT_DOCS_REGISTRY;
            godot::private::DocsShard::new::<$owner>(godot::private::DocsItem::InherentImpl(
                godot::private::InherentImplDocs {
                    methods_xml: "",
                    signals_xml: "",
                    constants_xml: concat!($(
                        "<constant name=\"", stringify!($constant), "\" value=\"", $value,
                        "\" enum=\"", stringify!($name), "\">", $($help,)+ "</constant>",
                    )+),
                }
            ))
        );
    };
}

pub(crate) use class_enum;
