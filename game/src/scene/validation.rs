//! What a scene's text shows before the engine builds it. A visitor shows its tree in no other form.
//! The engine recurses without limit, and a stack that overflows cannot be caught.

use std::collections::{BTreeMap, BTreeSet};

const DEEPEST_BRACES: usize = 100;
const DEEPEST_NODES: usize = 256;

pub(super) fn check_nesting(text: &[u8]) -> Result<(), String> {
    let mut depth = 0_usize;
    let mut line = 1;
    let mut is_quoted = false;
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\n' => line += 1,
            b'\\' if is_quoted => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b'{' if !is_quoted => depth += 1,
            b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST_BRACES {
            return Err(format!("line {line} is nested deeper than the limit of {DEEPEST_BRACES}"));
        }
    }
    Ok(())
}

/// The engine makes room for a list before it reads the items.
pub(super) fn check_lengths(text: &str) -> Result<(), String> {
    let mut lengths = text.split("Length<u32:").skip(1).filter_map(|rest| rest.split_once('>')?.0.parse().ok());
    let line_count = text.lines().count();
    match lengths.find(|&length: &usize| length > line_count) {
        Some(length) => Err(format!("is damaged: a list claims {length} items, and the file has {line_count} lines")),
        None => Ok(()),
    }
}

/// Refuses nodes that do not form a tree. `text` is as the engine writes it.
pub(super) fn check_tree(text: &str) -> Result<(), String> {
    let mut parents = BTreeMap::new();
    let mut listed = Vec::new();
    let mut node = None;
    let mut is_in_children = false;
    for line in text.lines() {
        if let Some(record) = line.strip_prefix("\t\t\t\t\tItem") {
            node = record.split_once('[').and_then(|(index, _)| index.parse::<u32>().ok());
        }
        let (line, Some(own)) = (line.trim_start(), node) else { continue };
        if line.starts_with("Parent[") {
            parents.extend(handle(line).map(|parent| (own, parent)));
        } else if line.starts_with("Children[") {
            is_in_children = !line.ends_with("{}");
        } else if is_in_children && line == "}" {
            // A node's own links come first. Those of its scripts and animations follow.
            node = None;
            is_in_children = false;
        } else if is_in_children {
            listed.extend(handle(line).map(|child| (child, own)));
        }
        node = node.filter(|_| !line.starts_with("Children[") || is_in_children);
    }
    let mut seen = BTreeSet::new();
    let is_misplaced = |&&(child, parent): &&(u32, u32)| parents.get(&child) != Some(&parent) || !seen.insert(child);
    if let Some((child, parent)) = listed.iter().find(is_misplaced) {
        return Err(format!("is damaged: node {parent} lists node {child} twice, or is not its parent"));
    }
    let lineage = |node: u32| std::iter::successors(Some(node), |node| parents.get(node).copied());
    match parents.keys().find(|&&node| lineage(node).nth(DEEPEST_NODES).is_some()) {
        Some(node) => Err(format!("node {node} is its own ancestor, or lies deeper than the limit of {DEEPEST_NODES}")),
        None => Ok(()),
    }
}

/// The index of the handle on a line, unless it points at nothing.
fn handle(line: &str) -> Option<u32> {
    let (index, rest) = line.split_once("Index<u32:")?.1.split_once('>')?;
    index.parse().ok().filter(|_| !rest.starts_with("Generation<u32:0>"))
}

/// The type of each script, which precedes its data.
pub(super) fn scripts(text: &str) -> Vec<String> {
    let data = text.match_indices("\tScriptData[");
    data.filter_map(|(at, _)| Some(text[..at].rsplit_once("TypeUuid<uuid:")?.1.split_once('>')?.0.into())).collect()
}
