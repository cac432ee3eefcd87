// Prints what the Khronos validator finds in a .glb, and the weights that three.js shows at each frame.
import fs from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const [file, fps] = [process.argv[2], Number(process.argv[3])];
const bytes = new Uint8Array(fs.readFileSync(file));
const { issues } = await validator.validateBytes(bytes);
const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
const clip = animations.at(-1);
const mixer = new AnimationMixer(scene);
mixer.clipAction(clip).play();

/** @type {Record<string, number[]>} */
const channels = {};
for (let frame = 0; frame < Math.round(clip.duration * fps); frame++) {
  mixer.setTime(frame / fps);
  scene.traverse((mesh) => {
    for (const [name, index] of Object.entries(mesh.morphTargetDictionary ?? {})) {
      (channels[name] ??= [])[frame] = mesh.morphTargetInfluences[index];
    }
  });
}
const errors = issues.messages.filter((message) => message.severity === 0);
console.log(">", JSON.stringify({ name: clip.name, errors, channels }));
