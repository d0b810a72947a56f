//! The top of a crate is a short list of folders, each of which uses only those before it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const SERVER: &[&str] = &[
    "primitives",
    "config",
    "storage",
    "game",
    "cluster",
    "replay",
    "dungeons",
    "net",
    "admin",
    "web",
    "app",
    "cli",
];

const SIM: &[&str] =
    &["terrain", "content", "mapgen", "loader", "world", "engine", "dungeon", "compat"];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn the_servers_folders_depend_one_way() {
    assert_layout(&in_repository("server/src"), SERVER);
}

#[test]
fn the_sims_folders_depend_one_way() {
    assert_layout(&in_repository("server/sim/src"), SIM);
}

#[test]
fn the_servers_game_folder_has_no_runtime_and_does_no_io() {
    let forbidden = [
        "tokio",
        "tokio_util",
        "futures_util",
        "async",
        "await",
        "thread",
        "fs",
        "net",
        "tracing",
        "println",
        "eprintln",
        "Store",
        "Storage",
        "Pool",
        "Sqlite",
        "Postgres",
    ];
    let modules = modules_of(&in_repository("server/src/game/mod.rs"));
    assert!(modules.iter().any(|module| words(&module.code).contains("Journal")));
    for Module { file, code, .. } in modules {
        let mut named = words(&code);
        named.retain(|word| forbidden.contains(&&**word) || word.starts_with("tokio"));
        assert!(named.is_empty(), "{} names {named:?}", file.display());
    }
}

#[track_caller]
fn assert_layout(src: &Path, order: &[&str]) {
    let faults = layout_faults(src, order);
    assert!(faults.is_empty(), "in {}:\n{}", src.display(), faults.join("\n"));
}

/// Loose files, folders that are not in `order`, and uses of a later folder outside tests.
fn layout_faults(src: &Path, order: &[&str]) -> Vec<String> {
    let root = read(&src.join("lib.rs"));
    let (all_words, root) = (words(&root), without_tests(root));
    let is_for_tests = |name: &str| all_words.contains(name) && !words(&root).contains(name);
    let mut faults = BTreeSet::new();
    for entry in fs::read_dir(src).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !entry.path().is_dir() && name != "lib.rs" && name != "main.rs" {
            faults.insert(format!("{name} is loose"));
        } else if entry.path().is_dir() && !order.contains(&&*name) && !is_for_tests(&name) {
            faults.insert(format!("{name} is not listed"));
        }
    }
    let places = places_of_root_names(&root, order);
    for (place, folder) in order.iter().enumerate() {
        for Module { file, depth, code } in modules_of(&src.join(folder).join("mod.rs")) {
            for name in root_names_used(&code, depth) {
                let used = match &*name {
                    "*" => Some(order.len() - 1),
                    name => places.get(name).or(places.get("*")).copied(),
                };
                if let Some(used) = used.filter(|&used| used > place) {
                    let file = file.strip_prefix(src).unwrap().display();
                    faults.insert(format!("{file} uses {} as crate::{name}", order[used]));
                }
            }
        }
    }
    faults.into_iter().collect()
}

/// Comments and literals hold no words, so they cannot be taken for paths.
#[derive(Clone, PartialEq)]
enum Token {
    Word(String),
    Mark(char),
    Group(Delimiter, Vec<Token>),
    Literal,
}
use Token::{Group, Literal, Mark, Word};

impl Token {
    fn is(&self, word: &str) -> bool {
        matches!(self, Word(it) if it == word)
    }
}

fn read(file: &Path) -> Vec<Token> {
    fn convert(stream: TokenStream) -> Vec<Token> {
        let token = |tree| match tree {
            TokenTree::Ident(word) => Word(word.to_string()),
            TokenTree::Punct(mark) => Mark(mark.as_char()),
            TokenTree::Group(group) => Group(group.delimiter(), convert(group.stream())),
            TokenTree::Literal(_) => Literal,
        };
        stream.into_iter().map(token).collect()
    }
    let text = fs::read_to_string(file).unwrap_or_else(|why| panic!("{}: {why}", file.display()));
    convert(text.parse().unwrap())
}

fn words(code: &[Token]) -> BTreeSet<String> {
    let within = |token: &Token| match token {
        Word(word) => BTreeSet::from([word.clone()]),
        Group(_, inner) => words(inner),
        _ => BTreeSet::new(),
    };
    code.iter().flat_map(within).collect()
}

/// Drops whatever is marked `#[cfg(test)]`.
fn without_tests(code: Vec<Token>) -> Vec<Token> {
    let marker = [Word("cfg".into()), Group(Delimiter::Parenthesis, vec![Word("test".into())])];
    let (mut kept, mut tokens) = (Vec::new(), code.into_iter());
    while let Some(token) = tokens.next() {
        match token {
            Group(Delimiter::Bracket, attribute) if attribute == marker => {
                // A comma ends a field, a variant or an arm, but not a signature.
                let mut is_item = false;
                tokens.find(|token| {
                    is_item |= ["fn", "impl", "struct", "enum"].iter().any(|word| token.is(word));
                    matches!(token, Mark(';') | Group(Delimiter::Brace, _))
                        || (*token == Mark(',') && !is_item)
                });
            }
            Group(delimiter, inner) => kept.push(Group(delimiter, without_tests(inner))),
            other => kept.push(other),
        }
    }
    kept
}

/// Its own code, without its tests or the modules within it.
struct Module {
    file: PathBuf,
    /// How many `super`s lead to the crate's root.
    depth: usize,
    code: Vec<Token>,
}

/// A top-level folder's module, and all those below it that are built outside tests.
fn modules_of(file: &Path) -> Vec<Module> {
    fn gather(
        file: &Path,
        folder: &Path,
        depth: usize,
        mut code: Vec<Token>,
        all: &mut Vec<Module>,
    ) {
        while let Some(at) =
            code.windows(3).position(|it| it[0].is("mod") && matches!(it[1], Word(_)))
        {
            let declaration: Vec<_> = code.drain(at..at + 3).collect();
            let [_, Word(name), body] = &declaration[..] else { unreachable!() };
            let folder = folder.join(name);
            if let Group(_, inner) = body {
                gather(file, &folder, depth + 1, inner.clone(), all);
            } else {
                let file = Some(folder.with_extension("rs")).filter(|file| file.exists());
                let file = file.unwrap_or_else(|| folder.join("mod.rs"));
                gather(&file, &folder, depth + 1, without_tests(read(&file)), all);
            }
        }
        all.push(Module { file: file.to_owned(), depth, code });
    }
    let mut all = Vec::new();
    gather(file, file.parent().unwrap(), 1, without_tests(read(file)), &mut all);
    all
}

/// The place in `order` of each folder, and of each name that the root re-exports or aliases from one.
/// `*` stands for all the names of a glob.
fn places_of_root_names(root: &[Token], order: &[&str]) -> BTreeMap<String, usize> {
    let mut places = BTreeMap::new();
    for statement in root.split(|token| *token == Mark(';')) {
        let Some(at) = statement.iter().position(|it| it.is("use") || it.is("type")) else {
            continue;
        };
        let mut names = words(&statement[at + 1..]);
        let Some(place) = order.iter().rposition(|&folder| names.contains(folder)) else {
            continue;
        };
        names.extend(statement.ends_with(&[Mark('*')]).then(|| "*".to_owned()));
        for name in names {
            places.entry(name).and_modify(|it: &mut usize| *it = place.max(*it)).or_insert(place);
        }
    }
    places.extend(order.iter().enumerate().map(|(place, &folder)| (folder.to_owned(), place)));
    places
}

/// What a module names in the crate's root. `*` is for a glob or an alias, which may reach anything.
fn root_names_used(code: &[Token], depth: usize) -> BTreeSet<String> {
    fn follow(path: &[Token], depth: usize, names: &mut BTreeSet<String>) {
        match path {
            [first, rest @ ..] if first.is("crate") || first.is("super") || first.is("self") => {
                let depth = match first {
                    _ if first.is("crate") => 0,
                    _ if first.is("super") => depth.saturating_sub(1),
                    _ => depth,
                };
                match rest {
                    [Mark(':'), Mark(':'), rest @ ..] => follow(rest, depth, names),
                    [next, ..] if next.is("as") => follow(&[Mark('*')], depth, names),
                    _ => {}
                }
            }
            [Group(Delimiter::Brace, paths), ..] => {
                paths.split(|it| *it == Mark(',')).for_each(|path| follow(path, depth, names));
            }
            [Word(name), ..] if depth == 0 => drop(names.insert(name.clone())),
            [Mark('*'), ..] if depth == 0 => drop(names.insert("*".to_owned())),
            _ => {}
        }
    }
    let mut names = BTreeSet::new();
    for (at, token) in code.iter().enumerate() {
        match token {
            Group(_, inner) => names.extend(root_names_used(inner, depth)),
            _ if token.is("crate") || token.is("super") => follow(&code[at..], depth, &mut names),
            _ => {}
        }
    }
    names
}

/// The faults of a crate with the folders `low` and `high`, once these files are written over it.
fn faults_with(files: &[(&str, &str)]) -> Vec<String> {
    let src = tempfile::tempdir().unwrap();
    let sound = [
        ("lib.rs", "mod low; mod high; pub use high::{Top, Tip as Peak}; pub use low::Base;"),
        ("main.rs", ""),
        ("low/mod.rs", "mod inner;"),
        ("low/inner.rs", ""),
        ("high/mod.rs", "use crate::{Base, low};"),
    ];
    for (name, text) in sound.iter().chain(files) {
        fs::create_dir_all(src.path().join(name).parent().unwrap()).unwrap();
        fs::write(src.path().join(name), text).unwrap();
    }
    layout_faults(src.path(), &["low", "high"])
}

#[test]
fn a_loose_file_and_an_unlisted_folder_are_faults() {
    let faults = faults_with(&[("stray.rs", ""), ("utils/mod.rs", "")]);
    assert_eq!(faults, ["stray.rs is loose", "utils is not listed"]);
}

#[test]
fn a_later_folder_is_found_however_it_is_named() {
    for (code, name) in [
        ("use crate::high::Top;", "high"),
        ("use crate::{low::Base, high::{self, Top}};", "high"),
        ("fn f() { println!(\"{}\", crate::high::f()); }", "high"),
        ("macro_rules! m { () => { $crate::high::f() } }", "high"),
        ("use crate::Top;", "Top"),
        ("use crate::{Base, Peak};", "Peak"),
        ("use crate::*;", "*"),
        ("use crate as root;", "*"),
        ("use super::super::high;", "high"),
        ("use super::{super::{Top}, Base};", "Top"),
        ("mod deep { use super::super::super::high; }", "high"),
        ("#[cfg(test)] mod tests {} use crate::high;", "high"),
        ("struct S { #[cfg(test)] a: u8, b: crate::Top }", "Top"),
        ("#[cfg(not(test))] use crate::high;", "high"),
    ] {
        let fault = format!("low/inner.rs uses high as crate::{name}");
        assert_eq!(faults_with(&[("low/inner.rs", code)]), [fault], "{code}");
    }
    let faults = faults_with(&[("low/mod.rs", "use super::high;")]);
    assert_eq!(faults, ["low/mod.rs uses high as crate::high"]);
    let glob =
        [("lib.rs", "mod low; mod high; pub use high::*;"), ("low/inner.rs", "use crate::Any;")];
    assert_eq!(faults_with(&glob), ["low/inner.rs uses high as crate::Any"]);
}

#[test]
fn tests_comments_and_strings_may_name_a_later_folder() {
    let inner = r#"
        /// See [`crate::high`].
        pub(crate) const NAME: &str = "crate::high";
        use super::high;
        #[cfg(test)] fn f<A, B>() { crate::high::f() }
        #[cfg(test)] mod tests { use crate::high; }"#;
    let faults = faults_with(&[
        ("lib.rs", "mod low; mod high; #[cfg(test)] mod tests;"),
        ("tests/mod.rs", "use crate::high;"),
        ("low/mod.rs", "mod inner; #[cfg(test)] mod contract;"),
        ("low/contract.rs", "use crate::high;"),
        ("low/inner.rs", inner),
    ]);
    assert_eq!(faults, [""; 0]);
}
