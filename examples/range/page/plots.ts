// Live plots of the last few seconds.
import { byId, freshContext, make } from "./dom";
import type { Plots, Series } from "./protocol";

const across = "#5fdcf5";
const upward = "#ffb43c";

class Chart {
  private readonly canvas = make("canvas");
  private readonly scale = make("span");

  constructor(
    title: string,
    private readonly lines: [series: Series, label: string, colour: string][],
    private readonly signed: boolean,
  ) {
    const legend = lines.map(([, label, colour]) => {
      const entry = make("i", { hidden: label === "" }, label);
      entry.style.color = colour;
      return entry;
    });
    byId("plots").append(make("p", {}, make("b", {}, title), ...legend, this.scale), this.canvas);
  }

  draw(plots: Plots): void {
    const peak = Math.max(0.1, ...this.lines.flatMap(([series]) => plots[series].map(Math.abs)));
    const decade = 10 ** Math.floor(Math.log10(peak));
    const top = decade * ([1, 2, 5].find((step) => step * decade >= peak) ?? 10);
    const label = `${this.signed ? "±" : "0–"}${Number(top.toPrecision(1))}°`;
    if (this.scale.textContent !== label) this.scale.textContent = label;

    const pen = freshContext(this.canvas);
    const { width, height } = this.canvas;
    const zero = this.signed ? height / 2 : height - 2;
    pen.fillStyle = "#ffffff14";
    pen.fillRect(0, 0, width, height);
    pen.fillRect(0, zero, width, 1);
    pen.lineWidth = 1.5 * devicePixelRatio;
    pen.lineJoin = "round";
    for (const [series, , colour] of this.lines) {
      const missing = plots.length - plots[series].length;
      pen.beginPath();
      plots[series].forEach((value, i) => {
        pen.lineTo(((missing + i) / (plots.length - 1)) * width, zero - (value / top) * (zero - 2));
      });
      pen.strokeStyle = colour;
      pen.stroke();
    }
  }
}

export function makePlots(): (plots: Plots) => void {
  const spring = (title: string, x: Series, y: Series) =>
    new Chart(
      title,
      [
        [x, "right", across],
        [y, "up", upward],
      ],
      true,
    );
  const charts = [
    new Chart("Follow lag", [["lag", "", "#8fe388"]], false),
    spring("Camera climb", "climbX", "climbY"),
    spring("Weapon drift", "driftX", "driftY"),
  ];
  return (plots) => charts.forEach((chart) => chart.draw(plots));
}
