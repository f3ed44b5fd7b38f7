//! Writes a program that uses every public item in each way that the item allows.
//!
//! Each use is one line, so that a compiler error shows the whole of it. Something that this module
//! does not know how to use is an error, so that nothing goes unchecked in silence.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::api::{Api, Public, kind_of, list, text};
use super::types::TypeWriter;

/// The compiler implements these by itself, and stable Rust cannot name them.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];
/// Every use declares these lifetimes: one for a method's `&self`, and one for `impl Type<'_>`.
const SELF_LIFETIME: &str = "'this";
const TYPE_LIFETIME: &str = "'own";

pub fn of(api: &Api) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for public in &api.items {
        let doc = &api.crates[public.home];
        let types = TypeWriter { api, doc, own_type: "", elided: "'_" };
        let uses = of_item(types, public).with_context(|| format!("cannot use {}", public.path))?;
        // Each is a block of its own, so their names never clash.
        lines.extend(uses.iter().map(|line| format!("const _: () = {{ {line} }};")));
    }
    Ok(lines)
}

fn of_item(types: TypeWriter<'_>, public: &Public) -> Result<Vec<String>> {
    let path = &public.path;
    let mut lines = vec![format!("use {path};")];
    let item = types.doc.item(&public.id);
    if item.is_null() {
        let original = types.api.path_to(types.doc, &public.id)?;
        lines.push(format!("fn same(it: {path}) -> {original} {{ it }}"));
        return Ok(lines);
    }
    let (kind, details) = kind_of(&item["inner"])?;
    match kind {
        "module" => {}
        "constant" => lines.push(format!("const IT: {} = {path};", types.write(&details["type"])?)),
        "function" => lines.push(call(types, path, details, &Value::Null)?),
        "type_alias" => {
            let meaning = types.write(&details["type"])?;
            lines.push(format!("fn same(it: {path}) -> {meaning} {{ it }}"));
        }
        "struct" => lines.extend(of_struct(types, path, item, details)?),
        "enum" => lines.extend(of_enum(types, path, item, details)?),
        "trait" => lines.extend(of_trait(types, path, details)?),
        _ => bail!("xtask cannot use an item of the kind {kind} yet"),
    }
    for id in list(&details["impls"]).iter().chain(list(&details["implementations"])) {
        lines.extend(of_impl(types, &types.doc.item(id)["inner"]["impl"])?);
    }
    Ok(lines)
}

/// The arguments of a function, as they are declared and as they are passed on.
struct Arguments {
    declared: String,
    passed: String,
}

fn arguments_of(types: TypeWriter<'_>, function: &Value) -> Result<Arguments> {
    let mut arguments = Arguments { declared: String::new(), passed: String::new() };
    for (index, input) in list(&function["sig"]["inputs"]).iter().enumerate() {
        let elided = if input[0] == "self" { SELF_LIFETIME } else { types.elided };
        let input_type = TypeWriter { elided, ..types }.write(&input[1])?;
        arguments.declared += &format!("a{index}: {input_type}, ");
        arguments.passed += &format!("a{index}, ");
    }
    Ok(arguments)
}

/// A function with the released signature, which passes its arguments on to today's.
fn call(types: TypeWriter<'_>, callee: &str, function: &Value, outer: &Value) -> Result<String> {
    let parameters = types.parameters(&[outer, &function["generics"]])?;
    let Arguments { declared, passed } = arguments_of(types, function)?;
    let first = &function["sig"]["inputs"][0];
    let borrows_self = first[0] == "self" && first[1]["borrowed_ref"].is_object();
    let elided = if borrows_self { SELF_LIFETIME } else { types.elided };
    let result = TypeWriter { elided, ..types }.result(&function["sig"]["output"])?;
    let constness = if function["header"]["is_const"] == true { "const " } else { "" };
    Ok(format!(
        "{constness}fn call<{SELF_LIFETIME}, {TYPE_LIFETIME}, {parameters}>({declared}) -> {result} \
         {{ {callee}({passed}) }}"
    ))
}

fn of_impl(types: TypeWriter<'_>, block: &Value) -> Result<Vec<String>> {
    if !block["blanket_impl"].is_null() || block["is_negative"] == true {
        return Ok(Vec::new());
    }
    let own_type = TypeWriter { elided: TYPE_LIFETIME, ..types }.write(&block["for"])?;
    let types = TypeWriter { own_type: &own_type, ..types };
    if !block["trait"].is_null() {
        return of_trait_impl(TypeWriter { elided: TYPE_LIFETIME, ..types }, block);
    }
    let mut lines = Vec::new();
    for id in list(&block["items"]) {
        let member = types.doc.item(id);
        if member["visibility"] != "public" {
            continue;
        }
        let path = format!("<{own_type}>::{}", text(&member["name"])?);
        lines.push(match kind_of(&member["inner"])? {
            ("function", function) => call(types, &path, function, &block["generics"])?,
            (_, constant) => format!("const IT: {} = {path};", types.write(&constant["type"])?),
        });
    }
    Ok(lines)
}

fn of_trait_impl(types: TypeWriter<'_>, block: &Value) -> Result<Vec<String>> {
    let trait_id = &block["trait"]["id"];
    let name = types.doc.definition(trait_id)?.pop().unwrap_or_default();
    let local_trait = types.doc.item(trait_id);
    let is_private = !local_trait.is_null() && local_trait["visibility"] != "public";
    if is_private || UNSTABLE_TRAITS.contains(&name) {
        return Ok(Vec::new());
    }
    let mut associated = Vec::new();
    for id in list(&block["items"]) {
        let member = types.doc.item(id);
        if let ("assoc_type", details) = kind_of(&member["inner"])? {
            let value = types.write(&details["type"])?;
            associated.push(format!("{} = {value}", text(&member["name"])?));
        }
    }
    let bound = types.path(&block["trait"], &associated)?;
    let parameters = types.parameters(&[&block["generics"]])?;
    let own_type = types.own_type;
    Ok(vec![format!(
        "fn is<{TYPE_LIFETIME}, {parameters}>(it: {own_type}) -> impl {bound} {{ it }}"
    )])
}

struct Fields {
    /// The name and the type of each field that a user can reach.
    public: Vec<(String, String)>,
    /// A user can build the struct or the variant, so it may never gain a field.
    is_complete: bool,
}

/// The fields of a struct or a variant, whose `kind` is `shape`.
fn fields_of(types: TypeWriter<'_>, item: &Value, shape: &Value) -> Result<Fields> {
    let (_, details) = kind_of(shape)?;
    let ids = if details.is_array() { details } else { &details["fields"] };
    let mut fields = Fields { public: Vec::new(), is_complete: is_exhaustive(item) };
    for id in list(ids) {
        let field = types.doc.item(id);
        // The fields of a variant have the default visibility.
        if field["visibility"] == "public" || field["visibility"] == "default" {
            let field_type = types.write(&field["inner"]["struct_field"])?;
            fields.public.push((text(&field["name"])?.to_owned(), field_type));
        } else {
            fields.is_complete = false;
        }
    }
    Ok(fields)
}

fn is_exhaustive(item: &Value) -> bool {
    !list(&item["attrs"]).iter().any(|attribute| attribute == "non_exhaustive")
}

/// Reads each field of `constructor`, which is a struct or a variant of `path`, and builds one.
fn of_fields(path: &str, constructor: &str, parameters: &str, fields: &Fields) -> Vec<String> {
    let mut lines = Vec::new();
    let mut values = String::new();
    for (name, field_type) in &fields.public {
        lines.push(format!(
            "fn read<{parameters}>(it: &mut {path}<{parameters}>) {{ \
             if let {constructor} {{ {name}: field, .. }} = it {{ let _: &mut {field_type} = field; }} }}"
        ));
        values += &format!("{name}: todo!(), ");
    }
    if fields.is_complete {
        lines.push(format!("fn build() {{ {constructor} {{ {values} }}; }}"));
    }
    lines
}

fn of_struct(
    types: TypeWriter<'_>,
    path: &str,
    item: &Value,
    details: &Value,
) -> Result<Vec<String>> {
    let parameters = types.parameters(&[&details["generics"]])?;
    let fields = fields_of(types, item, &details["kind"])?;
    let mut lines = of_fields(path, path, &parameters, &fields);
    if fields.is_complete && details["kind"]["plain"].is_null() {
        // A tuple struct is also a function, and a unit struct a value. An alias is neither.
        lines.push(format!("fn value() {{ {path}; }}"));
    }
    Ok(lines)
}

fn of_enum(
    types: TypeWriter<'_>,
    path: &str,
    item: &Value,
    details: &Value,
) -> Result<Vec<String>> {
    let parameters = types.parameters(&[&details["generics"]])?;
    let mut lines = Vec::new();
    let mut arms = String::new();
    for id in list(&details["variants"]) {
        let variant = types.doc.item(id);
        let name = format!("{path}::{}", text(&variant["name"])?);
        let fields = fields_of(types, variant, &variant["inner"]["variant"]["kind"])?;
        lines.push(format!("use {name};"));
        lines.extend(of_fields(path, &name, &parameters, &fields));
        arms += &format!("{name} {{ .. }} => {{}} ");
    }
    if is_exhaustive(item) {
        lines.push(format!("fn all(it: {path}) {{ match it {{ {arms} }} }}"));
    }
    Ok(lines)
}

/// Calls each method, and implements the trait with only what the release required.
fn of_trait(types: TypeWriter<'_>, path: &str, details: &Value) -> Result<Vec<String>> {
    let is_plain =
        list(&details["bounds"]).is_empty() && list(&details["generics"]["params"]).is_empty();
    ensure!(is_plain, "xtask cannot use a trait with bounds or parameters yet");
    let mut methods = Vec::new();
    let mut required = String::new();
    for id in list(&details["items"]) {
        let member = types.doc.item(id);
        let name = text(&member["name"])?;
        let ("function", function) = kind_of(&member["inner"])? else {
            bail!("xtask cannot use a trait's types or constants yet");
        };
        if function["has_body"] == false {
            required += &required_method(TypeWriter { own_type: "Self", ..types }, name, function)?;
        }
        methods.push((name, function));
    }
    let implementation = format!("struct Own; impl {path} for Own {{ {required} }}");
    let own = TypeWriter { own_type: "Own", ..types };
    let mut lines = vec![implementation.clone()];
    for (name, function) in methods {
        let callee = format!("<Own as {path}>::{name}");
        lines.push(format!("{implementation} {}", call(own, &callee, function, &Value::Null)?));
    }
    if details["is_dyn_compatible"] == true {
        lines.push(format!("fn object(_: &dyn {path}) {{}}"));
    }
    Ok(lines)
}

fn required_method(types: TypeWriter<'_>, name: &str, function: &Value) -> Result<String> {
    let mut inputs = String::new();
    for input in list(&function["sig"]["inputs"]) {
        let pattern = if input[0] == "self" { "self" } else { "_" };
        inputs += &format!("{pattern}: {}, ", types.write(&input[1])?);
    }
    let parameters = types.parameters(&[&function["generics"]])?;
    let result = types.result(&function["sig"]["output"])?;
    Ok(format!("fn {name}<{parameters}>({inputs}) -> {result} {{ todo!() }} "))
}
