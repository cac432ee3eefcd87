"""Prints a Unity clip's name and its curves at each frame, after checking it against the witness."""

import json
import sys
import zlib
from typing import Any

import unityparser

# The fields of Jaw_Open.anim in Adjerry91/VRCFaceTracking-Templates, as Unity saved it.
CURVE = {"curve", "attribute", "path", "classID", "script"}
KEY = "serializedVersion time value inSlope outSlope tangentMode weightedMode inWeight outWeight"


def weight(keys: list[dict[str, float]], time: float) -> float:
    """Unity draws a Hermite curve, so wrong slopes show here."""
    start = next(key for key in reversed(keys[:-1]) if key["time"] <= time + 1e-6)
    end = keys[keys.index(start) + 1]
    span = end["time"] - start["time"]
    t = (time - start["time"]) / span
    from_start = (1 + 2 * t) * start["value"] + t * span * start["outSlope"]
    from_end = (3 - 2 * t) * end["value"] + (t - 1) * span * end["inSlope"]
    return ((1 - t) ** 2 * from_start + t**2 * from_end) / 100


def channels(clip: Any) -> dict[str, list[float]]:
    fps = float(clip.m_SampleRate)
    frames = range(round(float(clip.m_AnimationClipSettings["m_StopTime"]) * fps))
    found = {}
    bindings = clip.m_ClipBindingConstant["genericBindings"]
    for curve, binding in zip(clip.m_FloatCurves, bindings, strict=True):
        name = curve["attribute"].removeprefix("blendShape.")
        keys = [{field: float(key[field]) for field in key} for key in curve["curve"]["m_Curve"]]
        assert set(curve) == CURVE and all(list(key) == KEY.split() for key in keys)
        assert int(curve["classID"]) == int(binding["typeID"]) == 137
        assert int(binding["path"]) == zlib.crc32(curve["path"].encode())
        assert int(binding["attribute"]) == zlib.crc32(name.encode())
        found[name] = [weight(keys, frame / fps) for frame in frames]
    return found


clip = unityparser.UnityDocument.load_yaml(sys.argv[1]).entry
assert type(clip).__name__ == "AnimationClip" and clip.m_EditorCurves == clip.m_FloatCurves
print(">", json.dumps({"name": clip.m_Name, "channels": channels(clip)}))
