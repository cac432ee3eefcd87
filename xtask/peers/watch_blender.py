"""Runs in Blender. `model FILE` saves a head with shape keys; `watch FILE FPS` prints their values."""

import json
import sys

import bpy
import numpy


def save_model(path: str) -> None:
    bpy.ops.mesh.primitive_monkey_add()
    head = bpy.context.object
    head.shape_key_add(name="Basis")
    for name in ["blink", "aa", "ih", "ou", "ee", "oh"]:
        key = head.shape_key_add(name=name)
        key.data[0].co.z += 0.1
    bpy.ops.export_scene.gltf(filepath=path)


def watch(path: str, fps: int) -> None:
    scene = bpy.context.scene
    scene.render.fps = fps
    bpy.ops.import_scene.gltf(filepath=path)
    channels: dict[str, list[float]] = {}
    for frame in range(round(max(action.frame_range[1] for action in bpy.data.actions))):
        scene.frame_set(frame)
        for key in bpy.data.shape_keys[0].key_blocks[1:]:
            channels.setdefault(key.name, []).append(key.value)
    print(">", json.dumps({"channels": channels}))


# Blender 3.4's glTF code uses a name that numpy has dropped.
vars(numpy).setdefault("bool", bool)
bpy.ops.wm.read_factory_settings(use_empty=True)
task, file, *rate = sys.argv[sys.argv.index("--") + 1 :]
if task == "model":
    save_model(file)
else:
    watch(file, int(rate[0]))
