//! Writes the types in rustdoc's JSON as Rust source.

use anyhow::{Result, bail};
use serde_json::Value;

use super::api::{Api, Rustdoc, kind_of, list, text};

#[derive(Clone, Copy)]
pub struct TypeWriter<'a> {
    pub api: &'a Api,
    pub doc: &'a Rustdoc,
    /// What `Self` stands for.
    pub own_type: &'a str,
    /// What is written for a lifetime that the source leaves out.
    pub elided: &'a str,
}

impl TypeWriter<'_> {
    pub fn write(&self, value: &Value) -> Result<String> {
        let (kind, details) = kind_of(value)?;
        Ok(match kind {
            "generic" if details == "Self" => self.own_type.to_owned(),
            "generic" | "primitive" => text(details)?.to_owned(),
            "resolved_path" => self.path(details, &[])?,
            "slice" => format!("[{}]", self.write(details)?),
            "array" => format!("[{}; {}]", self.write(&details["type"])?, text(&details["len"])?),
            "tuple" => format!("({})", self.each_with_comma(details)?),
            "impl_trait" => format!("impl {}", self.bounds(details)?),
            "borrowed_ref" => {
                let lifetime = self.lifetime(&details["lifetime"]);
                let mutability = if details["is_mutable"] == true { "mut " } else { "" };
                format!("&{lifetime} {mutability}({})", self.write(&details["type"])?)
            }
            "dyn_trait" => {
                let mut traits = Vec::new();
                for entry in list(&details["traits"]) {
                    traits.push(self.path(&entry["trait"], &[])?);
                }
                format!("dyn {}", traits.join(" + "))
            }
            _ => bail!("xtask cannot write a type of the kind {kind} yet"),
        })
    }

    /// A function's result, for which rustdoc gives null if there is none.
    pub fn result(&self, value: &Value) -> Result<String> {
        if value.is_null() { Ok("()".to_owned()) } else { self.write(value) }
    }

    fn each_with_comma(&self, types: &Value) -> Result<String> {
        let mut written = String::new();
        for value in list(types) {
            written += &format!("{}, ", self.write(value)?);
        }
        Ok(written)
    }

    fn lifetime<'a>(&'a self, value: &'a Value) -> &'a str {
        match value.as_str() {
            None | Some("'_") => self.elided,
            Some(name) => name,
        }
    }

    /// A type or a trait with its arguments, followed by `more` of them.
    pub fn path(&self, path: &Value, more: &[String]) -> Result<String> {
        let name = self.api.path_to(self.doc, &path["id"])?;
        let call = &path["args"]["parenthesized"];
        if call.is_object() {
            // Lifetimes that are left out of `Fn(&T)` belong to each call.
            let inner = Self { elided: "'_", ..*self };
            let inputs = inner.each_with_comma(&call["inputs"])?;
            return Ok(format!("{name}({inputs}) -> {}", inner.result(&call["output"])?));
        }
        let angled = &path["args"]["angle_bracketed"];
        let mut arguments = Vec::new();
        for argument in list(&angled["args"]) {
            arguments.push(match kind_of(argument)? {
                ("lifetime", lifetime) => self.lifetime(lifetime).to_owned(),
                (_, value) => self.write(value)?,
            });
        }
        for constraint in list(&angled["constraints"]) {
            let value = self.write(&constraint["binding"]["equality"]["type"])?;
            arguments.push(format!("{} = {value}", text(&constraint["name"])?));
        }
        arguments.extend_from_slice(more);
        Ok(if arguments.is_empty() { name } else { format!("{name}<{}>", arguments.join(", ")) })
    }

    fn bounds(&self, bounds: &Value) -> Result<String> {
        let mut written = Vec::new();
        for bound in list(bounds) {
            written.push(match kind_of(bound)? {
                ("outlives", lifetime) => self.lifetime(lifetime).to_owned(),
                ("trait_bound", bound) if bound["modifier"] == "maybe" => "?Sized".to_owned(),
                ("trait_bound", bound) => self.path(&bound["trait"], &[])?,
                (kind, _) => bail!("xtask cannot write a bound of the kind {kind} yet"),
            });
        }
        Ok(written.join(" + "))
    }

    /// The generic parameters that these items declare, lifetimes first, each followed by a comma.
    pub fn parameters(&self, all_generics: &[&Value]) -> Result<String> {
        let mut lifetimes = String::new();
        let mut types = String::new();
        for generics in all_generics {
            if !list(&generics["where_predicates"]).is_empty() {
                bail!("xtask cannot write a where clause yet");
            }
            for parameter in list(&generics["params"]) {
                let name = text(&parameter["name"])?;
                match kind_of(&parameter["kind"])? {
                    ("lifetime", _) => lifetimes += &format!("{name}, "),
                    // This one stands for an `impl Trait` argument, which is written in its place.
                    ("type", details) if details["is_synthetic"] == true => {}
                    ("type", details) => {
                        types += &format!("{name}: {}, ", self.bounds(&details["bounds"])?);
                    }
                    (kind, _) => bail!("xtask cannot write a parameter of the kind {kind} yet"),
                }
            }
        }
        Ok(lifetimes + &types)
    }
}
