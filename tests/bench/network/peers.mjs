// Each peer takes the options of `lab.network` and returns `train(steps)`, with no overhead that a user could
// easily avoid: no callbacks, no metrics, no shuffling, and batches cut beforehand.
import * as tf from "@tensorflow/tfjs";
import "@tensorflow/tfjs-backend-wasm";
import convnet from "convnetjs";

tf.enableProdMode();
if (!(await tf.setBackend("wasm")) || !tf.env().get("WASM_HAS_SIMD_SUPPORT")) {
  throw new Error("TensorFlow.js did not start its wasm backend with SIMD");
}

/** The library's gradient of matMul asks for transposed products, which are slow in wasm. This transposes first. */
export function tunedProduct(values, weights, isInput) {
  return tf.customGrad((a, b, save) => {
    save([a, b]);
    const gradFunc = (dy, [left, right]) => [
      isInput ? tf.zerosLike(left) : tf.matMul(dy, right.transpose()),
      tf.matMul(left.transpose(), dy),
    ];
    return { value: tf.matMul(a, b), gradFunc };
  })(values, weights);
}

export function tensorFlow(options, product = (values, weights) => tf.matMul(values, weights)) {
  const { x, y, layers, activation, optimizer, learningRate, batchSize, dropout, l1 } = options;
  tf.disposeVariables();
  const classes = layers.at(-1);
  const targets = classes > 1 ? tf.oneHot(Int32Array.from(y), classes).toFloat() : tf.tensor2d(y, [x.rows, 1]);
  const cut = (tensor) => tf.split(tensor, x.rows / batchSize);
  const [inputs, outputs] = [cut(tf.tensor2d(x.data, [x.rows, x.columns])), cut(targets)];
  const model = layers.slice(1).map((width, k) => ({
    weights: tf.variable(tf.randomNormal([layers[k], width], 0, Math.sqrt(2 / layers[k]))),
    biases: tf.variable(tf.zeros([width])),
  }));
  const loss = (batch) => {
    let values = inputs[batch];
    for (const layer of model) {
      values = product(values, layer.weights, layer === model[0]).add(layer.biases);
      if (layer !== model.at(-1)) values = tf[activation](values);
      if (layer !== model.at(-1) && dropout) values = tf.dropout(values, dropout);
    }
    const error =
      classes > 1
        ? tf.losses.softmaxCrossEntropy(outputs[batch], values)
        : tf.squaredDifference(outputs[batch], values).mean();
    return l1 ? model.reduce((sum, { weights }) => sum.add(weights.abs().sum().mul(l1)), error) : error;
  };
  const updater = tf.train[optimizer](learningRate);
  let step = 0;
  return (steps) => {
    for (let i = 0; i < steps; i++) updater.minimize(() => loss(step++ % inputs.length));
  };
}

/** Returns nothing for Adam, which ConvNetJS 0.3 lacks. */
export function convNet({ x, y, layers, activation, optimizer, learningRate, batchSize, dropout, l1 }) {
  if (optimizer !== "sgd") return undefined;
  const classes = layers.at(-1);
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: x.columns },
    ...layers.slice(1, -1).map((width) => ({
      type: "fc",
      num_neurons: width,
      activation,
      ...(dropout ? { drop_prob: dropout } : {}),
    })),
    classes > 1 ? { type: "softmax", num_classes: classes } : { type: "regression", num_neurons: 1 },
  ]);
  const settings = { learning_rate: learningRate, momentum: 0, batch_size: batchSize, l1_decay: l1 * batchSize };
  const trainer = new convnet.Trainer(net, settings);
  const samples = Array.from(y, (target, row) => [
    new convnet.Vol(Array.from(x.data.subarray(row * x.columns, (row + 1) * x.columns))),
    classes > 1 ? target : [target],
  ]);
  let next = 0;
  return (steps) => {
    for (let i = 0; i < steps * batchSize; i++) trainer.train(...samples[next++ % x.rows]);
  };
}
