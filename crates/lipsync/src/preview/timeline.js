// The curve over the waveform, with a lane of shapes and one of words.
"use strict";

const PIXELS_A_SECOND_AT_LEAST = 240;
const LANE = 26;
const SHAPE_HUES = { A: 5, B: 205, C: 140, D: 45, E: 275, F: 320, G: 180, H: 90 };

class Timeline {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{track: Track, peaks: number[], peak_seconds: number}} data
   */
  constructor(canvas, data) {
    this.canvas = canvas;
    this.data = data;
    this.loudest = data.peaks.reduce((a, b) => Math.max(a, b), 1);
    /** The time at its left edge. */
    this.start = 0;
  }

  get scale() {
    return Math.max(this.canvas.clientWidth / this.data.track.duration, PIXELS_A_SECOND_AT_LEAST);
  }

  /** @param {PointerEvent} event */
  timeUnder(event) {
    return this.start + event.offsetX / this.scale;
  }

  /** @param {number} now */
  draw(now) {
    const { canvas, scale } = this;
    const { track, peaks, peak_seconds } = this.data;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const shown = width / scale;
    if (now < this.start || now > this.start + shown) {
      this.start = Math.max(0, Math.min(now - shown / 10, track.duration - shown));
    }
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    const ink = getComputedStyle(canvas).color;
    const x = (/** @type {number} */ time) => (time - this.start) * scale;
    const [top, floor] = [20, height - 2 * LANE - 6];
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";

    pen.fillStyle = "#8885";
    for (let left = 0; left < width; left++) {
      const first = Math.floor((this.start + left / scale) / peak_seconds);
      const peak = Math.max(0, ...peaks.slice(first, first + Math.ceil(1 / scale / peak_seconds)));
      const reach = ((floor - top) * peak) / this.loudest;
      pen.fillRect(left, (top + floor - reach) / 2, 1, reach);
    }
    pen.fillStyle = "#888";
    for (let time = Math.ceil(this.start * 2) / 2; x(time) < width; time += 0.5) {
      pen.fillRect(x(time), 0, 1, 14);
      pen.fillText(`${time} s`, x(time) + 4, 9);
    }

    pen.beginPath();
    const first = Math.floor(this.start * track.fps);
    track.curve.slice(first, first + shown * track.fps + 3).forEach((open, index) => {
      pen.lineTo(x((first + index) / track.fps), floor - open * (floor - top));
    });
    Object.assign(pen, { strokeStyle: "#2f86c4", lineWidth: 2, lineJoin: "round" }).stroke();

    pen.textAlign = "center";
    /** @type {(span: {start: number, end: number}, lane: number, label: string, colour: string) => void} */
    const box = ({ start, end }, lane, label, colour) => {
      const [left, across, y] = [x(start), (end - start) * scale - 1, height - lane * LANE];
      if (left > width || left + across < 0) return;
      pen.fillStyle = colour;
      pen.fillRect(left, y, across, LANE - 2);
      pen.fillStyle = ink;
      pen.fillText(label, left + across / 2, y + LANE / 2, across);
    };
    for (const cue of track.cues) {
      const hue = SHAPE_HUES[/** @type {"A"} */ (cue.shape)];
      box(cue, 2, cue.shape, hue === undefined ? "#8881" : `hsl(${hue} 70% 55% / 40%)`);
    }
    for (const word of track.words) box(word, 1, word.text, "#8883");

    pen.fillStyle = "#d9482b";
    pen.fillRect(Math.min(x(now), width - 2), 0, 2, height);
  }
}
