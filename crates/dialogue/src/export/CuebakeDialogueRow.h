// The row type of every NAME.unreal.csv that cuebake writes. Add it to a module of the game once.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "CuebakeDialogueRow.generated.h"

USTRUCT(BlueprintType)
struct FCuebakeDialogueRow : public FTableRowBase
{
	GENERATED_BODY()

	/** A conversation starts at its first row that is not an `on` row. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Conversation;

	/** line, choice, pick, branch, set, call, command, fire, jump, detour, leave, on, declare or note. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FName Kind;

	/** Empty for narration. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FText Speaker;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FText Text;

	/** The row that follows. None ends the conversation. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FName Next;

	/** For a choice, the menu's next choice. For a branch, what follows if the condition is false. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FName Else;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Condition;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Command;

	/** Of a pick or an on row: how much its condition asks for. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	int32 Priority = 0;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Direction;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Notes;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Tags;

	/** The line's recording, where one is known. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	FString Audio;

	/** Of the recording, in seconds. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Dialogue")
	float Duration = 0.0f;
};
