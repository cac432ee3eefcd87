//! Yarn Spinner's own tests, and games that were written for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cuebake_dialogue::{Options, rehearse};
use cuebake_story::{Functions, Player, Type, Value, check_plan};

use crate::process::Run;
use crate::workspace::{Workspace, files};

/// The end of each script's name, and the words in which we give that reason.
const REASONS: [(&str, &str); 23] = [
    ("NewlinesNotPermittedInCommands", "never closed"),
    ("DuplicateLineTags", "is also another line's"),
    ("CannotBeComparedAcrossTypes", "but a case of DayOfWeek is needed"),
    ("FunctionsAcceptingStringCannotAcceptNumberEnums", "is a case of EnumA, but text is needed"),
    ("MustHaveConstantRawValues", "is not a constant"),
    ("MustHaveUniqueCases", "twice"),
    ("MustNotBeEmpty", "this enum has no cases"),
    ("RawValuesCannotBeEnums", "is another enum's case"),
    ("StringRawValuesMustAllBeDefined", "only some cases"),
    ("IndentedLinesFollowingOptionsMustHaveContent", "indented line is empty"),
    ("FunctionsCannotChangeType", "`somefunc()` is a number, but"),
    ("FunctionsMustHaveSameNumberOfParams", "values here, but it takes"),
    ("ExpressionsMustBeStrings", "is a number, but text is needed"),
    ("MustHaveNodeBody", "has no body"),
    ("MustHaveUniqueNames", "two nodes have the title"),
    ("MustHaveUniqueSubtitles", "title and subtitle"),
    ("WhenHeadersMustHaveExpressions", "`when` has no condition"),
    ("AdditionsRequireNumbersOrStrings", "`+` needs numbers or text"),
    ("SetStatements-MustHaveValues", "is given no value"),
    ("MustBeIdenticalToSourceLines", "is not identical"),
    ("MustNotHaveExpressions", "a shadow line cannot hold an {expression}"),
    ("MustNotContainLoops", "depends on itself"),
    ("MustBeAbleToInferDefinition", "nothing tells the type"),
];

/// Slips that the games really have: two names typed wrongly once, and a variable named only once.
const TRUE_ALARMS: [&str; 3] = [
    "\"Players\" may be misspelt",
    "\"Crewemate\" may be misspelt",
    "$king_new_advisor is read, but never set",
];

/// Every plan passes, and fails once any one of its texts is altered.
pub fn plans(workspace: &Workspace) -> Result<()> {
    let (functions, mut passed, mut alterations) = (test_functions(), 0, 0);
    for path in files(&workspace.scripts().join("yarn-tests"), "testplan")? {
        match follow(&path, &functions) {
            Ok(count) => (passed, alterations) = (passed + 1, alterations + count),
            Err(error) => println!("{}: {error:#}", name(&path)),
        }
    }
    workspace.expect("plans that pass", passed.into(), 22.0..=22.0);
    workspace.expect("altered plans that fail", alterations as f64, 22.0..);
    Ok(())
}

/// Gives the number of alterations that were noticed.
fn follow(path: &Path, functions: &Functions) -> Result<usize> {
    let (story, problems) =
        rehearse(&[path.with_extension("yarn")], &Options::default(), functions);
    let story = story.with_context(|| format!("{problems:?}"))?;
    let play = |plan: &str| check_plan(plan, Player::new(&story, functions), "Start");
    let plan = fs::read_to_string(path)?;
    let verdict = play(&plan);
    ensure!(verdict.is_ok(), "{verdict:?}");

    let lines = Vec::from_iter(plan.lines());
    let mut count = 0;
    for (index, line) in lines.iter().enumerate() {
        let altered = match line.trim() {
            "stop" => "line: *".to_owned(),
            line if line.contains(": `") && !line.starts_with('#') => line.replacen('`', "`x", 1),
            _ => continue,
        };
        let mut plan = lines.clone();
        plan[index] = &altered;
        let stopped_at = play(&plan.join("\n")).err().map(|difference| difference.line);
        ensure!(stopped_at == Some(index + 1), "altering line {} goes unnoticed", index + 1);
        count += 1;
    }
    ensure!(count > 0, "there is nothing to alter");
    Ok(count)
}

fn test_functions() -> Functions {
    let mut functions = Functions::default();
    functions.add("assert", &[Type::Bool], Type::Bool, |values| match values[0].to_bool() {
        true => Ok(Value::Bool(true)),
        false => Err("an assertion fails".into()),
    });
    functions.add("add_three_operands", &[Type::Number; 3], Type::Number, |values| {
        Ok(Value::Number(values.iter().map(Value::to_number).sum()))
    });
    for (name, parameters, value) in [
        ("dummy_bool", &[][..], Value::Bool(true)),
        ("dummy_number", &[], Value::Number(1.0)),
        ("dummy_string", &[], Value::Text("string".into())),
        ("set_objective_complete", &[Type::Text], Value::Bool(true)),
        ("is_objective_active", &[Type::Text], Value::Bool(true)),
        ("get_quest_status", &[Type::Text], Value::Text("InProgress".into())),
    ] {
        functions.add(name, parameters, value.kind(), move |_| Ok(value.clone()));
    }
    functions
}

pub fn refusals(workspace: &Workspace) -> Result<()> {
    let (functions, mut refused) = (test_functions(), 0);
    for path in files(&workspace.scripts().join("yarn-must-reject"), "yarn")? {
        let name = name(&path);
        let reason = REASONS.iter().find(|(end, _)| name.ends_with(end));
        let (_, words) = reason.with_context(|| format!("no reason is known for {name}"))?;
        let (_, problems) = rehearse(&[path], &Options::default(), &functions);
        let errors =
            Vec::from_iter(problems.iter().filter(|it| it.is_error()).map(|it| &it.message));
        match errors.iter().any(|message| message.contains(words)) {
            true => refused += 1,
            false => println!("{name}: none of these says \"{words}\": {errors:?}"),
        }
    }
    workspace.expect("scripts refused for their reason", refused.into(), 23.0..=23.0);
    Ok(())
}

/// Each game converts with no error and no false warning.
pub fn games(workspace: &Workspace) -> Result<()> {
    let mut games = BTreeMap::<String, Vec<PathBuf>>::new();
    for path in files(&workspace.scripts().join("yarn-games"), "yarn")? {
        games.entry(name(&path).split('-').take(1).collect()).or_default().push(path);
    }
    let mut alarms = 0;
    for (game, scripts) in &games {
        // The tool writes IDs beside a script.
        fs::create_dir(workspace.path(game))?;
        for script in scripts {
            fs::copy(script, workspace.path(&format!("{game}/{}.yarn", name(script))))?;
        }
        let line = format!("dialogue {game} -q --json --format unreal,json,xml,graph,html");
        let report: serde_json::Value =
            serde_json::from_str(&workspace.tool(&line).stdout_text()?)?;
        ensure!(report["ran"] == scripts.len(), "not all of {game} was converted");
        let diagnostics = report["diagnostics"].as_array().context("no diagnostics")?;
        alarms += diagnostics
            .iter()
            .filter(|it| TRUE_ALARMS.iter().all(|slip| it["message"] != *slip))
            .count();
    }
    workspace.expect("scripts converted", games.values().flatten().count() as f64, 19.0..);
    workspace.expect("false alarms", alarms as f64, ..=0.0);
    Ok(())
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
