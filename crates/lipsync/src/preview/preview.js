// The preview's controls. The sound's own position is the only clock.
"use strict";

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

const data = JSON.parse(byId("data").textContent);
const { track } = data;
/** @type {HTMLAudioElement} */
const sound = Object.assign(byId("sound"), { src: data.sound });
const mouth = new Mouth(track);
const face = new Face();
const drawing = Object.assign(new Image(), { alt: "The mouth" });
const timeline = new Timeline(byId("timeline"), data);
const lastFrame = track.curve.length - 1;

/** A browser keeps the position only to a microsecond, or less well. */
const frameNow = () => Math.min(Math.floor((sound.currentTime + 2e-4) * track.fps), lastFrame);

function draw() {
  const frame = frameNow();
  const now = sound.paused ? frame / track.fps : sound.currentTime;
  const middle = now + (sound.paused ? 0.5 / track.fps : 0);
  const shape = mouth.shape(middle);
  if (data.mouths) {
    const [urls, shown] = data.mouths;
    const url = urls[shown["ABCDEFGHX".indexOf(shape)]];
    if (drawing.src !== url) drawing.src = url;
  } else if (byId("held").checked) {
    face.showShape(shape);
  } else {
    face.show(mouth, now);
  }
  const word = track.words.find((/** @type {Cue} */ it) => it.start <= middle && middle < it.end);
  byId("word").textContent = word?.text ?? "";
  byId("position").value =
    `frame ${frame} · ${now.toFixed(2)} s · open ${track.curve[frame].toFixed(3)} · shape ${shape}`;
  byId("scrub").value = frame;
  byId("play").textContent = sound.paused ? "Play" : "Pause";
  timeline.draw(now);
}

/** @param {number} frame */
function stopAt(frame) {
  sound.pause();
  sound.currentTime = Math.max(0, Math.min(frame, lastFrame)) / track.fps;
  draw();
}

function playOrPause() {
  if (sound.paused) sound.play();
  else sound.pause();
}

function drawWhilePlaying() {
  draw();
  if (!sound.paused) requestAnimationFrame(drawWhilePlaying);
}

document.title = byId("title").textContent = track.name;
byId("facts").textContent = `${track.duration.toFixed(2)} s, ${+track.fps.toFixed(3)} frames a second`;
for (const doubt of data.doubts) {
  const paragraph = document.createElement("p");
  byId("doubts").append(Object.assign(paragraph, { className: "doubt", textContent: doubt }));
}
byId("stage").append(data.mouths ? drawing : face.element);
byId("held").parentElement.hidden = Boolean(data.mouths);

sound.onplay = drawWhilePlaying;
sound.onseeked = window.onresize = byId("held").onchange = draw;
byId("play").onclick = playOrPause;
byId("earlier").onclick = () => stopAt(frameNow() - 1);
byId("later").onclick = () => stopAt(frameNow() + 1);
byId("speed").onchange = () => (sound.playbackRate = Number(byId("speed").value));
byId("loop").onchange = () => (sound.loop = byId("loop").checked);
Object.assign(byId("scrub"), { max: lastFrame, oninput: () => stopAt(byId("scrub").valueAsNumber) });
timeline.canvas.onpointerdown = timeline.canvas.onpointermove = (event) => {
  if (event.buttons === 1) stopAt(Math.floor(timeline.timeUnder(event) * track.fps));
};
document.onkeydown = (event) => {
  const button = { " ": "play", ArrowLeft: "earlier", ArrowRight: "later" }[event.key];
  const isTaken = event.target instanceof Element && event.target.matches("select, [type=checkbox]");
  if (!button || event.altKey || event.metaKey || (isTaken && button === "play")) return;
  event.preventDefault();
  byId(button).click();
};
draw();
