// Paints the river.

import { allowsMotion } from "./dom.js";
import type { Place, RiverView } from "./views.js";

const DAY = { grass: "#6fc25a", tuft: "#56ab48", sand: "#ead9a0", water: ["#3b9ae8", "#338fe0"] };
const NIGHT = { grass: "#3b8a4e", tuft: "#2f7742", sand: "#a99c6c", water: ["#2568b4", "#205ea8"] };

export type Sprite = HTMLCanvasElement | HTMLImageElement;
type Pen = CanvasRenderingContext2D;

/** The same number from 0 to 1 for the same seed, to scatter things by. */
const scatter = (seed: number) => Math.abs(Math.sin(seed * 127.1) * 43758.5) % 1;

/** Draws one frame, in the river's own points. */
export class Scene {
  /** On an upright phone the lanes are drawn higher, to be seen. */
  private readonly stretch: number;
  private readonly lane: number;
  private readonly shore: number;

  constructor(
    private readonly pen: Pen,
    private readonly view: RiverView,
    private readonly sprites: Sprite[],
    private readonly height: number,
  ) {
    const usual = view.goalHeight + (view.lanes + 1) * view.laneHeight;
    this.stretch = height / usual;
    this.lane = view.laneHeight * this.stretch;
    this.shore = height - (view.lanes + 1) * this.lane;
  }

  /** `hop` is how much of his last jump Jánošík has yet to make. */
  draw(hop: number): void {
    const { view } = this;
    const [janosik, , coffin] = this.sprites;
    this.drawLand();
    for (const log of view.logs) this.drawLog(log);
    const across = Math.ceil(
      Math.max(
        16 / this.stretch,
        Math.sqrt((view.crossings.length * 1.4 * view.width) / this.shore),
      ),
    );
    const room = view.width / across;
    for (const [index, hasCrossed] of view.crossings.entries()) {
      const x = ((index % across) + 0.5) * room;
      const foot = (Math.floor(index / across) + 1.05) * room;
      this.stand(hasCrossed ? janosik : coffin, x, foot, room * 0.88);
    }
    if (view.janosik) {
      const foot = this.top(view.janosik) + this.lane * (view.janosik.lane ? 0.72 : 0.98);
      this.stand(janosik, view.janosik.x, foot + hop ** 2 * this.lane, this.lane);
    }
    if (view.vanishing && view.vanishing.lane <= view.lanes) this.drawSplash(view.vanishing);
  }

  private top({ lane }: Pick<Place, "lane">): number {
    return this.shore + (this.view.lanes - lane) * this.lane;
  }

  private line(x: number, y: number, across: number, down: number, width: number): void {
    const { pen } = this;
    pen.lineCap = "round";
    pen.lineWidth = width;
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + across, y + down);
    pen.stroke();
  }

  private drawLand(): void {
    const { pen, view } = this;
    const colours = matchMedia("(prefers-color-scheme: dark)").matches ? NIGHT : DAY;
    const dot = 3 * this.stretch;
    pen.fillStyle = colours.grass;
    pen.fillRect(0, 0, view.width, this.height);
    for (let tuft = 1; tuft < 70; tuft++) {
      const x = scatter(tuft) * view.width;
      const y = scatter(tuft + 0.5) * this.height;
      pen.strokeStyle = colours.tuft;
      for (const side of [-1, 0, 1]) this.line(x + side * dot, y, side * dot, -2 * dot, dot * 0.6);
      pen.strokeStyle = tuft % 2 ? "#fff" : "#ffd434";
      if (tuft % 5 === 0) this.line(x, y - 2.5 * dot, 0, 0.1, dot * 1.8);
    }
    pen.fillStyle = colours.sand;
    pen.fillRect(0, this.shore - 2 * dot, view.width, view.lanes * this.lane + 4 * dot);
    for (let lane = 1; lane <= view.lanes; lane++) {
      const top = this.top({ lane });
      const drift = allowsMotion() ? (view.logs.find((log) => log.lane === lane)?.x ?? 0) : 0;
      pen.fillStyle = colours.water[lane % 2] ?? "";
      pen.fillRect(0, top - 1, view.width, this.lane + 1);
      pen.strokeStyle = "#ffffff38";
      for (let wave = lane * 20; wave < lane * 20 + 12; wave++) {
        const x = ((scatter(wave) + 1) * view.width + drift) % view.width;
        this.line(
          x - 12,
          top + dot + scatter(wave + 0.5) * (this.lane - 2 * dot),
          24,
          0,
          dot * 0.7,
        );
      }
    }
  }

  private drawLog(place: Place): void {
    const { pen, view } = this;
    const [, log] = this.sprites;
    if (!log) return;
    const height = Math.min(log.height, view.laneHeight) * this.stretch ** 0.6;
    const top = this.top(place) + (this.lane - height) / 2;
    for (const x of [place.x - view.width, place.x, place.x + view.width]) {
      pen.fillStyle = "#0002";
      pen.beginPath();
      pen.roundRect(x, top + height / 2, view.logLength, height * 0.66, height / 3);
      pen.fill();
      pen.drawImage(log, x, top, view.logLength, height);
    }
  }

  /** A picture is never larger than `room`, and else has its own size. */
  private stand(sprite: Sprite | undefined, x: number, foot: number, room: number): void {
    if (!sprite) return;
    const scale = Math.min(this.stretch, room / Math.max(sprite.width, sprite.height));
    const width = sprite.width * scale;
    const height = sprite.height * scale;
    this.pen.drawImage(sprite, x - width / 2, foot - height, width, height);
  }

  private drawSplash(place: Place & { age: number }): void {
    const { pen } = this;
    pen.strokeStyle = `rgb(255 255 255 / ${1 - place.age})`;
    pen.lineWidth = 3 * this.stretch;
    for (const ring of [0.3, 0.65, 1]) {
      const radius = ring * this.lane * (allowsMotion() ? 0.3 + place.age : 0.8);
      pen.beginPath();
      pen.ellipse(place.x, this.top(place) + this.lane / 2, radius, radius * 0.4, 0, 0, 7);
      pen.stroke();
    }
  }
}
