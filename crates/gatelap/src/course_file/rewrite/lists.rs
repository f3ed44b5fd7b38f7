//! Adds, removes and reorders the entries of a list of tables. Each entry keeps its comments.

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, RawString, Table, Value};

use super::keys::Keys;

/// Makes the list under `key` hold one entry for each of `sources`: the old entry with that
/// index, or an empty one. Returns the entries.
pub(super) fn rearrange<'a>(
    parent: &'a mut Keys,
    key: &str,
    sources: &[Option<usize>],
) -> Vec<Keys<'a>> {
    if parent.get(key).is_none() && !sources.is_empty() {
        let empty = match parent.is_inline() {
            true => Item::Value(Array::new().into()),
            false => Item::ArrayOfTables(ArrayOfTables::new()),
        };
        parent.add(key, empty);
    }
    match parent.get_mut(key) {
        Some(Item::ArrayOfTables(tables)) => {
            if is_change(sources, tables.len()) {
                rearrange_tables(tables, sources);
            }
            tables.iter_mut().map(Keys::of_table).collect()
        }
        Some(Item::Value(Value::Array(array))) => {
            if is_change(sources, array.len()) {
                rearrange_array(array, sources, &InlineTable::new().into());
            }
            let tables = array.iter_mut().filter_map(Value::as_inline_table_mut);
            tables.map(Keys::of_inline_table).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether `sources` asks for anything but the `count` old entries in their old order.
pub(super) fn is_change(sources: &[Option<usize>], count: usize) -> bool {
    !sources.iter().copied().eq((0..count).map(Some))
}

/// For `[[gates]]`. A table is printed at its position, or without one after the table before it.
fn rearrange_tables(tables: &mut ArrayOfTables, sources: &[Option<usize>]) {
    let old: Vec<Table> = std::mem::take(tables).into_iter().collect();
    let mut positions: Vec<_> = sources.iter().flatten().map(|&it| old[it].position()).collect();
    positions.sort();
    let mut positions = positions.into_iter();
    for source in sources {
        let mut table = Table::new();
        if let Some(index) = *source {
            table = old[index].clone();
            move_table(&mut table, positions.next().flatten());
        } else if tables.is_empty() {
            table.set_position(old.first().and_then(Table::position));
        }
        tables.push(table);
    }
}

fn move_table(table: &mut Table, position: Option<isize>) {
    if table.position() == position {
        return;
    }
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        if let Item::ArrayOfTables(inner_tables) = item {
            for inner in inner_tables.iter_mut() {
                inner.set_position(None);
            }
        }
    }
}

/// The text between two entries of an array, split at its first line end.
struct Gap {
    /// The rest of the line of the entry before, which may be a comment on that entry.
    line_end: String,
    /// From that line end to the next entry.
    lead: String,
}

impl Gap {
    fn of(text: &str) -> Self {
        let (line_end, lead) = text.split_at(text.find('\n').unwrap_or(0));
        Self { line_end: line_end.to_owned(), lead: lead.to_owned() }
    }
}

/// For `gates = [{ ... }, { ... }]` and any other array. An added entry is a copy of `blank`.
pub(super) fn rearrange_array(array: &mut Array, sources: &[Option<usize>], blank: &Value) {
    let gaps = take_gaps(array);
    let old: Vec<Value> = array.iter().cloned().collect();
    let first_lead = &gaps[0].lead;
    let usual_lead = first_lead.rfind('\n').map_or(" ", |start| &first_lead[start..]);

    array.clear();
    let mut line_end = gaps[0].line_end.as_str();
    for source in sources {
        let mut entry = source.map_or(blank, |index| &old[index]).clone();
        let lead = match *source {
            Some(index) if gaps[index].lead.contains('\n') => &gaps[index].lead,
            _ if array.is_empty() && !first_lead.contains('\n') => first_lead,
            _ => usual_lead,
        };
        entry.decor_mut().set_prefix(join(line_end, lead));
        array.push_formatted(entry);
        line_end = source.map_or("", |index| &gaps[index + 1].line_end);
    }
    array.set_trailing(join(line_end, &gaps[old.len()].lead));
}

/// Returns the gap before each entry, and then the gap before the closing bracket.
fn take_gaps(array: &mut Array) -> Vec<Gap> {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let mut gaps: Vec<Gap> = array.iter().map(|it| Gap::of(&text(it.decor().prefix()))).collect();
    let mut closing = text(Some(array.trailing()));
    if !array.trailing_comma()
        && let Some(last) = array.iter_mut().last()
    {
        closing = text(last.decor().suffix()) + &closing;
        last.decor_mut().set_suffix("");
    }
    gaps.push(Gap::of(&closing));
    gaps
}

fn join(line_end: &str, lead: &str) -> String {
    let comment_is_open = line_end.contains('#') && !lead.starts_with('\n');
    if comment_is_open { format!("{line_end}\n{lead}") } else { format!("{line_end}{lead}") }
}
