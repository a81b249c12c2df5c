import assert from "node:assert/strict";
import { test } from "node:test";
import { Autoencoder } from "../../pages/learn/js/autoencoder.js";
import { layersOf, sumOf } from "../../pages/learn/js/svd.js";
import { core, near } from "./core.js";

test("a picture's layers have NumPy's singular values, and add up to it", () => {
  const { pixels, sizes } = core.picture;
  const layers = layersOf(pixels);
  near(
    layers.map(({ size }) => size),
    sizes,
    1e-6,
  );
  near(sumOf(layers, 112, 92), pixels.flat(), 1e-6);
});

test("a blank picture has one layer", () => {
  const layers = layersOf([
    [9, 9],
    [9, 9],
    [9, 9],
  ]);
  near(
    layers.map(({ size }) => size),
    [9 * Math.sqrt(6), 0],
    1e-9,
  );
});

test("from ten starts, the autoencoder ends on PCA's span and error, and is never below it", () => {
  const squares = core.orlErrors.map((error) => error ** 2);
  const variances = squares.slice(1).map((square, i) => squares[i] - square);
  const best = squares[5] - squares[30];
  for (let seed = 1; seed <= 10; seed++) {
    const network = new Autoencoder(variances, 5, seed);
    assert(network.angle > 60);
    while (network.steps < 3000) {
      network.step();
      assert(network.error >= best * (1 - 1e-12));
    }
    assert(network.angle < 1 && network.error < 1.01 * best);
    assert(Math.max(...network.anglesToEigenfaces) > 20);
  }
});

test("the angle between the spans is the planted one", () => {
  const network = new Autoencoder([4, 3, 2, 1], 2, 1);
  const turn = (25 * Math.PI) / 180;
  network.decoder = [
    [3, 0, 0, 0],
    [1, Math.cos(turn), 0, Math.sin(turn)],
  ];
  near(network.angle, 25, 1e-6);
});
