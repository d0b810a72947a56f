//! The settings file. Its values become the flags' defaults, so flags and variables win over it and
//! all three are checked alike.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, anyhow};
use clap::{Arg, ArgAction, Args, Command};
use deepwarren_files::read_text;
use toml::de::{DeTable, DeValue};

use super::Settings;

fn settings_only() -> Command {
    Settings::augment_args(Command::new("settings").no_binary_name(true))
}

fn key_of(setting: &Arg) -> &str {
    setting.get_long().expect("every setting is a flag")
}

/// Lets `DEEPWARREN_ROUND_SECONDS` stand for `--round-seconds`, and so on.
pub(crate) fn with_variables(command: Command) -> Command {
    settings_only().get_arguments().fold(command, |command, setting| {
        let variable = format!("DEEPWARREN_{}", key_of(setting).replace('-', "_").to_uppercase());
        command.mut_arg(setting.get_id(), |arg| arg.env(variable).hide_env(true))
    })
}

pub(crate) fn with_file(mut command: Command, file: &Path) -> anyhow::Result<Command> {
    let name = file.display();
    let text = read_text(file).with_context(|| format!("cannot read the settings file {name}"))?;
    // Text pasted from a web page has no-break spaces.
    let text = text.replace('\u{a0}', " ");
    let at = |offset: usize, cause: &str| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{name}, line {line}: {cause}")
    };
    let table = DeTable::parse(&text).map_err(|error| {
        let hint = if error.message().contains("escape") {
            " (put a Windows path in 'single quotes')"
        } else {
            ""
        };
        at(error.span().map_or(0, |span| span.start), &format!("{}{hint}", error.message()))
    })?;
    let (settings, mut seen) = (settings_only(), Vec::new());
    for (key, value) in table.get_ref() {
        let refuse = |cause: String| at(key.span().start, &cause);
        let setting = setting_named(&settings, key.get_ref()).map_err(refuse)?;
        if seen.contains(&setting.get_id()) {
            return Err(refuse(format!("{} is set twice", key_of(setting))));
        }
        seen.push(setting.get_id());
        let values = read_values(setting, value.get_ref(), file).map_err(refuse)?;
        command = command.mut_arg(setting.get_id(), |arg| arg.default_values(values));
    }
    Ok(command)
}

fn setting_named<'a>(settings: &'a Command, written: &str) -> Result<&'a Arg, String> {
    let key = written.to_lowercase().replace('_', "-");
    let nearest = settings.get_arguments().min_by_key(|it| strsim::levenshtein(key_of(it), &key));
    match nearest.expect("there are settings") {
        setting if key_of(setting) == key => Ok(setting),
        setting if strsim::levenshtein(key_of(setting), &key) <= 3 => {
            Err(format!("there is no setting {written:?}; did you mean {:?}?", key_of(setting)))
        }
        _ => Err(format!("there is no setting {written:?}; `deepwarren-server config` lists them")),
    }
}

/// The value as a flag would have it. A relative path counts from the file's own folder.
fn read_values(setting: &Arg, value: &DeValue, file: &Path) -> Result<Vec<String>, String> {
    let key = key_of(setting);
    let is_path = matches!(setting.get_value_names(), Some([name]) if ["FILE", "DIR", "PATH"].contains(&name.as_str()));
    let scalar = |value: &DeValue| {
        let text = match value {
            // Bytes of another code page would make a password that nobody can type.
            DeValue::String(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(format!(
                    "{key} holds a character that cannot be read: save it as UTF-8"
                ));
            }
            DeValue::String(path) if is_path => {
                file.with_file_name("").join(&**path).display().to_string()
            }
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(truth) => truth.to_string(),
            other => return Err(format!("{key} cannot be this {}", other.type_str())),
        };
        match settings_only().try_get_matches_from([format!("--{key}={text}")]) {
            Ok(_) => Ok(text),
            Err(error) => {
                let cause = std::error::Error::source(&error).map(ToString::to_string);
                Err(format!(
                    "{key} cannot be {text:?}: {}",
                    cause.unwrap_or(error.kind().to_string())
                ))
            }
        }
    };
    match value {
        // This is how the printed file shows a setting that has no default.
        DeValue::String(text) if text.is_empty() && setting.get_default_values().is_empty() => {
            Ok(Vec::new())
        }
        DeValue::Array(items) if matches!(setting.get_action(), ArgAction::Append) => {
            items.iter().map(|item| scalar(item.get_ref())).collect()
        }
        single => Ok(vec![scalar(single)?]),
    }
}

/// A settings file with every key explained, and commented out at its default.
pub(crate) fn commented_default() -> String {
    let mut text =
        "# Settings for deepwarren-server --config FILE. Remove a # to change a value.\n\
        # A flag (--round-seconds) or variable (DEEPWARREN_ROUND_SECONDS) wins over this file.\n"
            .to_owned();
    let (settings, mut heading) = (settings_only(), None);
    for setting in settings.get_arguments() {
        if heading != setting.get_help_heading() {
            heading = setting.get_help_heading();
            let _ = write!(text, "\n### {}\n", heading.unwrap_or_default());
        }
        let default = setting.get_default_values().first().map(|it| it.to_string_lossy());
        let value = match default {
            None if matches!(setting.get_action(), ArgAction::Append) => "[]".to_owned(),
            Some(it) if it.parse::<u64>().is_ok() || it.parse::<bool>().is_ok() => it.into_owned(),
            other => format!("{:?}", other.unwrap_or_default()),
        };
        let help = setting.get_help().expect("every setting is explained");
        let _ = write!(text, "\n## {help}.\n#{} = {value}\n", key_of(setting));
    }
    text
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    fn read(text: &str) -> anyhow::Result<Settings> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("server.toml");
        std::fs::write(&file, text)?;
        let matches = with_file(settings_only(), &file)?.try_get_matches_from([""; 0])?;
        Ok(Settings::from_arg_matches(&matches)?)
    }

    #[test]
    fn the_printed_file_gives_the_defaults_with_every_key_uncommented() {
        let printed = commented_default();
        let is_key = |line: &&str| line.starts_with(|c: char| c.is_ascii_lowercase());
        let keys: Vec<_> =
            printed.lines().filter_map(|line| line.strip_prefix('#')).filter(is_key).collect();
        assert_eq!(keys.len(), settings_only().get_arguments().count());
        assert_eq!(read(&keys.join("\n")).unwrap(), Settings::default());
    }
}
