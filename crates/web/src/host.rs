//! The page's worker as a `Search`, and the browser's local storage as a `Storage`.

use std::any::Any;
use std::io;
use std::time::Duration;

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use zapgames_play::{Question, Search, Storage};

use crate::worker::Job;

#[wasm_bindgen(raw_module = "./search.js")]
extern "C" {
    fn ask(job: &str, seconds: u32, needs_book: bool);
    fn cancel();
    fn hurry();
    fn elapsed() -> Option<f64>;
    #[wasm_bindgen(js_name = takeAnswer)]
    fn take_answer() -> Option<String>;
}

#[wasm_bindgen(js_namespace = localStorage)]
extern "C" {
    #[wasm_bindgen(catch, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_name = setItem)]
    fn set_item(key: &str, value: &str) -> Result<(), JsValue>;
}

pub struct Remote<Q>(Box<dyn Fn(Q) -> Job>);

impl<Q> Remote<Q> {
    /// Takes the worker over from the game before.
    pub fn new(job: impl Fn(Q) -> Job + 'static) -> Box<Self> {
        cancel();
        Box::new(Self(Box::new(job)))
    }
}

impl<Q: Question<Answer: DeserializeOwned>> Search<Q> for Remote<Q> {
    fn ask(&mut self, question: Q) {
        let job = self.0(question);
        ask(&serde_json::to_string(&job).expect("a job is data"), job.seconds(), job.needs_book());
    }

    fn cancel(&mut self) {
        cancel();
    }

    fn hurry(&mut self) {
        hurry();
    }

    fn elapsed(&self) -> Option<Duration> {
        elapsed().map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0))
    }

    fn take_answer(&mut self) -> Option<Result<Q::Answer, String>> {
        Some(serde_json::from_str(&take_answer()?).unwrap_or_else(|error| Err(error.to_string())))
    }
}

/// Holds the key.
pub struct LocalStorage(pub &'static str);

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser's storage is full or turned off")
}

impl Storage for LocalStorage {
    /// A save is one short step after a tap or a key, which only one tab gets at a time.
    fn lock(&mut self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(get_item(self.0).map_err(refused)?.map(String::into_bytes))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        set_item(self.0, text).map_err(refused)
    }

    fn keep_copy(&mut self, bytes: &[u8]) -> io::Result<String> {
        let mut keys = (1..u32::MAX).map(|number| format!("{}.damaged-{number}", self.0));
        let key = keys.find(|key| !matches!(get_item(key), Ok(Some(_)))).unwrap_or_default();
        set_item(&key, &String::from_utf8_lossy(bytes)).map_err(refused)?;
        Ok(key)
    }
}
