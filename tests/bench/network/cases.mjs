import { digits, quadrants } from "./data.mjs";

const common = { activation: "relu", optimizer: "sgd", learningRate: 0.03, dropout: 0, l1: 0 };
const plane = { ...common, ...quadrants(800) };
const mnist = { ...common, ...digits(5120), batchSize: 64, dropout: 0.5 };
const adam = { optimizer: "adam", learningRate: 0.001 };

/** Options for `lab.network`. Every batch size divides its number of rows. */
export const cases = [
  { ...plane, layers: [2, 8, 8, 1], activation: "tanh", batchSize: 10 },
  { ...plane, layers: [2, 64, 64, 1], batchSize: 32, dropout: 0.2 },
  { ...mnist, layers: [784, 256, 256, 10] },

  { ...plane, layers: [2, 7, 5, 1], activation: "tanh", batchSize: 1 },
  { ...plane, layers: [2, 61, 45, 1], batchSize: 25, dropout: 0.2 },
  { ...plane, layers: [2, 64, 64, 1], activation: "tanh", batchSize: 32 },
  { ...plane, ...adam, layers: [2, 64, 64, 2], batchSize: 200, dropout: 0.5 },
  { ...mnist, layers: [784, 128, 128, 10] },
  { ...mnist, layers: [784, 300, 100, 10], batchSize: 256 },
  { ...mnist, layers: [784, 256, 256, 10], dropout: 0 },
  { ...mnist, layers: [784, 256, 256, 10], activation: "tanh", dropout: 0 },
  { ...mnist, ...adam, layers: [784, 256, 256, 10] },
  { ...mnist, layers: [784, 256, 256, 10], l1: 1e-4 },
];

export function describe({ layers, activation, optimizer, batchSize, dropout, l1 }) {
  const parts = [
    layers.join("-"),
    activation,
    optimizer,
    `batch ${batchSize}`,
    dropout && `rate ${dropout}`,
    l1 && "L1",
  ];
  return parts.filter(Boolean).join(", ");
}
