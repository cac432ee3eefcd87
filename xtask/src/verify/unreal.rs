//! The row struct compiles, and has a property for each column of the DataTable and no other.

use std::fs;

use anyhow::Result;

use super::scene::{self, TEXTS};
use crate::process::Run;
use crate::workspace::Workspace;

const HEADER: &str = "CuebakeDialogueRow.h";

/// As little of the engine as a row struct needs.
const STAND_INS: &str = "
#define USTRUCT(...)
#define UPROPERTY(...)
#define GENERATED_BODY()
using int32 = int;
struct FName {};
struct FString {};
struct FText {};
template <class T> struct TArray {};
struct FTableRowBase {};
";

pub fn check(workspace: &Workspace) -> Result<()> {
    scene::write(workspace, &TEXTS)?;
    workspace.tool("dialogue scene.events.xml -q").run()?;
    let mut table = csv::Reader::from_path(workspace.path("scene.unreal.csv"))?;
    // The first column names the row, and is no member.
    let columns: Vec<_> = table.headers()?.iter().skip(1).collect();

    fs::create_dir_all(workspace.path("engine/Engine"))?;
    for name in ["CoreMinimal.h", "Engine/DataTable.h", "CuebakeDialogueRow.generated.h"] {
        fs::write(workspace.path("engine").join(name), "")?;
    }
    // Each column must be a member, and the binding compiles only if there are no more.
    let members: String = columns.iter().map(|name| format!("(void)row.{name}; ")).collect();
    let body = format!("{members}auto& [{}] = row;", columns.join(", "));
    let program = format!(
        "{STAND_INS}#include \"{HEADER}\"\nvoid use(FCuebakeDialogueRow& row) {{ {body} }}\n"
    );
    fs::write(workspace.path("row.cpp"), program)?;
    workspace
        .command("g++", "-std=c++17 -fsyntax-only -Wall -Werror -Wno-unused -Iengine row.cpp")
        .run()?;

    let properties = fs::read_to_string(workspace.path(HEADER))?.matches("UPROPERTY(").count();
    let count = columns.len() as f64;
    workspace.expect("members that Unreal can see", properties as f64, count..=count);
    Ok(())
}
