//! A disk for tests.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::shell::Disk;

#[derive(Default)]
struct Memory(RefCell<BTreeMap<PathBuf, Vec<u8>>>);

pub fn disk() -> Rc<dyn Disk> {
    Rc::new(Memory::default())
}

impl Disk for Memory {
    fn config(&self) -> &Path {
        Path::new("config")
    }

    fn data(&self) -> &Path {
        Path::new("data")
    }

    fn read(&self, file: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.0.borrow().get(file).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(file.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        self.0.borrow_mut().remove(file).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Box<dyn Iterator<Item = PathBuf>> {
        let mut files: Vec<_> = self.0.borrow().keys().cloned().collect();
        files.retain(|file| file.parent() == Some(folder));
        Box::new(files.into_iter())
    }

    fn absolute(&self, file: &Path) -> io::Result<PathBuf> {
        Ok(file.into())
    }
}
