//! Runs Yarn Spinner's own tests through the library, for `cargo xtask verify yarn-suite`.
//!
//! Takes the folder that holds `yarn-tests` and `yarn-must-reject`, and prints what passed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cuebake_dialogue::{Options, rehearse};
use cuebake_story::{Functions, Player, Type, Value, check_plan};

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

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("name the folder")?);
    let (functions, mut passed, mut alterations, mut refused) = (test_functions(), 0, 0, 0);
    for path in files(&folder.join("yarn-tests"), "testplan")? {
        match follow(&path, &functions) {
            Ok(count) => (passed, alterations) = (passed + 1, alterations + count),
            Err(error) => eprintln!("{}: {error:#}", path.display()),
        }
    }
    for path in files(&folder.join("yarn-must-reject"), "yarn")? {
        match refuse(&path, &functions) {
            Ok(()) => refused += 1,
            Err(error) => eprintln!("{}: {error:#}", path.display()),
        }
    }
    println!("[{passed}, {alterations}, {refused}]");
    Ok(())
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    Ok(paths.filter(|path| path.extension().is_some_and(|its| its == extension)).collect())
}

/// The plan passes, and fails once any one of its texts is altered. Gives the number of those.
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

fn refuse(path: &Path, functions: &Functions) -> Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let reason = REASONS.iter().find(|(end, _)| name.ends_with(end));
    let (_, words) = reason.context("no reason is known for it")?;
    let (_, problems) = rehearse(&[path.to_owned()], &Options::default(), functions);
    let errors = Vec::from_iter(problems.iter().filter(|it| it.is_error()).map(|it| &it.message));
    ensure!(errors.iter().any(|it| it.contains(words)), "none of these says {words:?}: {errors:?}");
    Ok(())
}
