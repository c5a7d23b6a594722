//! What an object file defines and needs.

use anyhow::Result;
use object::{File, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

/// In the order of their names.
pub struct Symbols(Vec<Symbol>);

struct Symbol {
    name: String,
    kind: Kind,
    binding: Binding,
    size: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Undefined,
    Function,
    Variable,
    Constant,
}

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Local,
    Global,
    Weak,
}

impl Symbols {
    pub fn read(object: &[u8]) -> Result<Self> {
        let file = File::parse(object)?;
        let is_name = |symbol: &object::Symbol| {
            ![SymbolKind::File, SymbolKind::Section].contains(&symbol.kind())
        };
        let symbols = file.symbols().filter(is_name).map(|symbol| Symbol::new(&file, &symbol));
        let mut symbols = symbols.collect::<Result<Vec<_>>>()?;
        symbols.sort_by(|first, second| first.name.cmp(&second.name));
        Ok(Self(symbols))
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.names(Kind::Function, Binding::Global).any(|function| function == name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.0.iter().any(|symbol| symbol.kind != Kind::Undefined && symbol.name == name)
    }

    /// The static ones too.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.matching(|kind, binding| kind == Kind::Function && binding != Binding::Weak)
    }

    /// The names that another file can use, or clash with.
    pub fn public(&self) -> impl Iterator<Item = &str> {
        self.matching(|kind, binding| kind != Kind::Undefined && binding == Binding::Global)
    }

    pub fn is_public(&self, name: &str) -> bool {
        self.public().any(|own| own == name)
    }

    /// The names that another file must define.
    pub fn needed(&self) -> impl Iterator<Item = &str> {
        self.names(Kind::Undefined, Binding::Global)
    }

    /// The same, but it links without them.
    pub fn wanted(&self) -> impl Iterator<Item = &str> {
        self.names(Kind::Undefined, Binding::Weak)
    }

    /// A function's static variables are none. Their names have a dot.
    pub fn global_variables(&self) -> impl Iterator<Item = &str> {
        self.matching(|kind, _| kind == Kind::Variable).filter(|name| !name.contains('.'))
    }

    /// Of all its functions and variables, in bytes.
    pub fn size(&self) -> u64 {
        self.0.iter().fold(0, |sum, symbol| sum.saturating_add(symbol.size))
    }

    /// A sentence on the largest static array, if it has more than `limit` bytes.
    pub fn huge_array(&self, limit: u64) -> Option<String> {
        let largest =
            self.0.iter().filter(|symbol| symbol.size > limit).max_by_key(|symbol| symbol.size)?;
        let name = largest.name.split('.').next()?;
        Some(format!("the static array `{name}` is huge: {} MiB", largest.size >> 20))
    }

    fn names(&self, kind: Kind, binding: Binding) -> impl Iterator<Item = &str> {
        self.matching(move |own_kind, own_binding| own_kind == kind && own_binding == binding)
    }

    fn matching(&self, is_wanted: impl Fn(Kind, Binding) -> bool) -> impl Iterator<Item = &str> {
        let wanted = self.0.iter().filter(move |symbol| is_wanted(symbol.kind, symbol.binding));
        wanted.map(|symbol| &*symbol.name)
    }
}

impl Symbol {
    fn new(file: &File, symbol: &object::Symbol) -> Result<Self> {
        let section = symbol.section_index().map(|index| file.section_by_index(index));
        let kind = match section.transpose()?.map(|section| section.kind()) {
            _ if symbol.is_undefined() => Kind::Undefined,
            Some(SectionKind::Text) => Kind::Function,
            Some(SectionKind::Data | SectionKind::UninitializedData) => Kind::Variable,
            Some(SectionKind::Tls | SectionKind::UninitializedTls) => Kind::Variable,
            _ if symbol.is_common() => Kind::Variable,
            _ => Kind::Constant,
        };
        let binding = match (symbol.is_weak(), symbol.is_local()) {
            (true, _) => Binding::Weak,
            (_, true) => Binding::Local,
            _ => Binding::Global,
        };
        let name = String::from_utf8_lossy(symbol.name_bytes()?).into();
        Ok(Self { name, kind, binding, size: symbol.size() })
    }
}
