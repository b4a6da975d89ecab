//! From the command line to a command.

use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::flags::{self, Listen, ServeFlags};
use super::http::ServerFlags;
use super::output::print;
use super::{backup, check, console, health, import, keys, rate, restore, salvage, serve};

/// One backend for guessing games. With no command, it serves.
#[derive(Parser)]
#[command(name = "guessd", version, args_conflicts_with_subcommands = true, after_help = keys::HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    serve: ServeFlags,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Print a link that signs in to a running server's console once, within 15 minutes
    Console(ServerFlags),
    /// Make a pack from a table or a word list
    Import(Box<import::ImportFlags>),
    /// Report every fault in a pack's folder, a folder of packs, or a site's folder
    Check { dir: std::path::PathBuf },
    /// Play every secret of a pack, to see whether its limit is fair
    Rate(Box<rate::RateFlags>),
    /// Take a backup from a running server, and check it
    Backup(backup::BackupFlags),
    /// Fill an empty store from a backup
    Restore(restore::RestoreFlags),
    /// Write a backup of all that can still be read in a damaged folder
    Salvage(salvage::SalvageFlags),
    /// Print the OpenAPI document
    Openapi,
    /// Exit with 0 if the server on this machine is ready
    Health(Listen),
}

/// Runs the `guessd` command with this process's arguments.
pub fn run() -> ExitCode {
    let arguments = match parse_arguments() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => return fail(&one_line(&error), 2),
        Err(help) => help.exit(),
    };
    let outcome = match arguments.command {
        None => serve::run(arguments.serve),
        Some(CliCommand::Console(flags)) => console::run(flags),
        Some(CliCommand::Import(flags)) => import::run(*flags),
        Some(CliCommand::Check { dir }) => check::run(&dir),
        Some(CliCommand::Rate(flags)) => rate::run(*flags),
        Some(CliCommand::Backup(flags)) => backup::run(flags),
        Some(CliCommand::Restore(flags)) => restore::run(flags),
        Some(CliCommand::Salvage(flags)) => salvage::run(flags),
        Some(CliCommand::Openapi) => print(crate::api::openapi_json()),
        Some(CliCommand::Health(listen)) => health::run(&listen),
    };
    outcome.map_or_else(|failure| fail(&failure.to_string(), 1), |()| ExitCode::SUCCESS)
}

fn parse_arguments() -> Result<Arguments, clap::Error> {
    let forget_empty_variable =
        |argument: clap::Arg| match argument.get_env().and_then(std::env::var_os) {
            Some(value) if value.is_empty() => argument.env(None),
            _ => argument,
        };
    let command = Arguments::command().mut_args(forget_empty_variable);
    let command = command.mut_subcommands(|it| it.mut_args(forget_empty_variable));
    Arguments::from_arg_matches(&command.try_get_matches()?)
}

fn fail(message: &str, code: u8) -> ExitCode {
    eprintln!("guessd: {message}");
    code.into()
}

/// Clap's message and tips, without its usage text.
fn one_line(error: &clap::Error) -> String {
    let rendered = error.to_string();
    let paragraphs = (rendered.trim_start_matches("error: ").split("\n\n"))
        .filter(|paragraph| {
            !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information")
        })
        .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    let line = paragraphs.collect::<Vec<_>>().join("; ");
    let source =
        variable_behind(error).map(|name| format!(" ({name} sets it)")).unwrap_or_default();
    format!("{line}{source}; see guessd --help")
}

/// The variable that holds the value which `error` refuses.
fn variable_behind(error: &clap::Error) -> Option<String> {
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let name = format!(
        "GUESSD_{}",
        flag.split(' ').next()?.trim_start_matches('-').replace('-', "_").to_uppercase()
    );
    (flags::variable(&name)? == error.get(ContextKind::InvalidValue)?.to_string()).then_some(name)
}
