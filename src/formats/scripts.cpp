#include "formats/scripts.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "draw/font.h"
#include "formats/regression_code.h"

namespace reglab {
namespace {

constexpr Index kMostCellsInScript = 50'000;

/// A string literal that Python and R read alike. It is all printable ASCII, so no name can become code.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    char32_t character = take_character(text);
    if (character == 0 || character > 0x10ffff || (character >= 0xd800 && character < 0xe000)) character = 0xfffd;
    if (character == '"' || character == '\\') quoted += '\\';
    if (character >= ' ' && character <= '~') {
      quoted += static_cast<char>(character);
    } else {
      quoted += character > 0xffff ? "\\U" + in_hexadecimal(character, 8) : "\\u" + in_hexadecimal(character, 4);
    }
  }
  return quoted + '"';
}

/// Only a line break can end a comment. Python takes one on the first two lines for an encoding, so keep these lower.
std::string comment(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' '; }, ' ');
  return "# " + text + "\n";
}

/// The items of a list, on indented lines of about 100 characters.
class Items {
 public:
  void add(const std::string& item, bool new_line = false) {
    if (!text.empty()) text += ',';
    if (new_line || text.empty() || text.size() - line_start_ + item.size() > 100) {
      line_start_ = text.size();
      text += "\n   ";
    }
    text += ' ' + item;
  }

  std::string text;

 private:
  std::size_t line_start_ = 0;
};

/// What the two languages have in common.
struct Parts {
  explicit Parts(const Regression& regression)
      : heading("# A fit from Reglab.\n" + comment(objective_sentence(regression)) +
                comment(fill("The target is {}.", {literal(regression.target)}))) {
    for (const std::string& note : regression.notes) heading += comment(note);
    const Sheet weights = weights_sheet(regression);
    for (std::size_t row = 0; row < weights.rows(); ++row) {
      names.add(literal(weights.labels[row]));
      screen.add(exact_text(weights.row(row).front()));
    }
    if (!script_holds_data(regression)) return;
    const Sheet samples = samples_sheet(regression);
    for (std::size_t row = 0; row < samples.rows(); ++row) {
      const std::vector<double> cells = samples.row(row);
      for (std::size_t column = 0; column < cells.size(); ++column) data.add(exact_text(cells[column]), column == 0);
    }
  }

  static std::string objective_sentence(const Regression& regression) {
    const double share = regression.penalty.l1_share();
    const std::string size =
        share == 1   ? "sum(|w|)"
        : share == 0 ? "sum(w^2)"
                     : fill("({} * sum(|w|) + {} * sum(w^2))", {with_digits(share, 6), with_digits(1 - share, 6)});
    return fill(regression.standardize ? "It minimises {} + {} * {}, on standardised columns."
                                       : "It minimises {} + {} * {}, on unscaled columns.",
                {loss_name(regression), regression.penalty.lambda, size});
  }

  std::string heading;
  Items names;
  Items screen;
  Items data;
};

/// The expressions in which the families differ.
struct FamilyCode {
  /// The best prediction for a row of the columns' means.
  std::string_view python_centre, r_centre;
  /// The mean loss of `predictions`.
  std::string_view python_loss, r_loss;
  std::string_view python_imports, python_target;
};

constexpr FamilyCode kFamilyCode[] = {
    {.python_centre = "y.mean()",
     .r_centre = "mean(y)",
     .python_loss = "(y - predictions) ** 2",
     .r_loss = "(y - predictions)^2",
     .python_target = "y - y.mean()"},
    {.python_centre = "brentq(lambda b: np.mean(expit(b + (x - x.mean(axis=0)) @ weights) - y), -1e6, 1e6)",
     .r_centre = "uniroot(function(b) mean(plogis(b + scale(x, scale = FALSE) %*% weights) - y), c(-1e6, 1e6), tol = "
                 "1e-13)$root",
     .python_loss = "np.logaddexp(0, (1 - 2 * y) * predictions)",
     .r_loss = "-plogis((2 * y - 1) * predictions, log.p = TRUE)",
     .python_imports = "from scipy.optimize import brentq, minimize\nfrom scipy.special import expit\n",
     .python_target = "y"}};

constexpr std::string_view kDataNote = "# The training rows: the features, then the target.";
constexpr std::string_view kFileNote = "\n# Save them beside this script with Export > Data > CSV.";

constexpr std::string_view kPython = R"({}import numpy as np
{}from sklearn.linear_model import {}

names = [{}
]
screen = np.array([{}
])

{}
x, y = data[:, :-1], data[:, -1]

# A constant column gets the weight 0, and so does every column if y is constant.
varies = np.ptp(data, axis=0) > 1e-15 * np.abs(data).max(axis=0)
used = varies[:-1] & varies[-1]
weights = np.zeros(x.shape[1])
if used.any():
    scale = {}
    model = {}
    model.fit((x[:, used] - x[:, used].mean(axis=0)) / scale, {}){}
    weights[used] = model.coef_.ravel() / scale
centre = {}
found = np.append(centre - x.mean(axis=0) @ weights, weights)
{}
predictions = found[0] + x @ weights
print("Training error: %.12g" % np.mean({}))
print("Largest difference from the screen's weights: %.3g" % np.abs({} - screen).max())
)";

constexpr std::string_view kPythonWeights = R"(
for name, weight in zip(names, found):
    print("%20.12g  %s" % (weight + 0.0, name)))";

constexpr std::string_view kPythonStandardizedWeights = R"(
# The screen shows the weights of the standardised columns.
standardised = np.append(centre, weights * x.std(axis=0))
print("%20s  %20s" % ("standardised", "in the data's units"))
for name, shown, weight in zip(names, standardised, found):
    print("%20.12g  %20.12g  %s" % (shown + 0.0, weight + 0.0, name)))";

/// Older versions of scikit-learn have no such setting.
constexpr std::string_view kPythonLeastSquares = R"(LinearRegression()
    if "tol" in model.get_params():
        model.set_params(tol=1e-13))";

constexpr std::string_view kPythonBeforeSaga = R"(
    if model.get_params().get("penalty") == "l2":  # Before version 1.8, l1_ratio alone is ignored.
        model.set_params(penalty="elasticnet"))";

constexpr std::string_view kPythonAfterSaga = R"(
    if model.n_iter_[0] == model.max_iter:
        print("saga stopped short, as it does under a weak penalty on separable classes. SciPy finishes the fit.")
        z, sign, l1, l2 = (x[:, used] - x[:, used].mean(axis=0)) / scale, 1 - 2 * y, {}, {}

        def objective(v):  # Of the intercept, and the weights' positive and negative parts.
            w = np.subtract(*v[1:].reshape(2, -1))
            wrong = sign * (v[0] + z @ w)
            misses = sign * expit(wrong) / len(y)
            slope = misses @ z + 2 * l2 * w
            value = np.logaddexp(0, wrong).mean() + l1 * v[1:].sum() + l2 * w @ w
            return value, np.r_[misses.sum(), l1 + slope, l1 - slope]

        v = np.r_[model.intercept_, model.coef_[0].clip(0), (-model.coef_[0]).clip(0)]
        bounds = [(None, None)] + [(0, None)] * (len(v) - 1)
        v = minimize(objective, v, jac=True, bounds=bounds, tol=0, options=dict(maxcor=60)).x
        model.coef_ = np.subtract(*v[1:].reshape(2, -1)))";

constexpr std::string_view kR = R"({}
names <- c({}
)
screen <- c({}
)

{}
x <- data[, -ncol(data), drop = FALSE]
y <- data[, ncol(data)]

# A constant column gets the weight 0, and so does every column if y is constant.
varies <- apply(data, 2, function(column) diff(range(column)) > 1e-15 * max(abs(column)))
used <- head(varies, -1) & tail(varies, 1)
weights <- numeric(ncol(x))
if (any(used)) weights[used] <- local({})
centre <- {}
found <- c(centre - sum(colMeans(x) * weights), weights)
{}
predictions <- found[1] + x %*% weights
cat(sprintf("Training error: %.12g\n", mean({})))
cat(sprintf("Largest difference from the screen's weights: %.3g\n", max(abs({} - screen))))
)";

constexpr std::string_view kRWeights = R"(
cat(sprintf("%20.12g  %s\n", found + 0, names), sep = ""))";

constexpr std::string_view kRStandardizedWeights = R"(
# The screen shows the weights of the standardised columns.
standardised <- c(centre, weights * sqrt(colMeans(scale(x, scale = FALSE)^2)))
cat(sprintf("%20s  %20s\n", "standardised", "in the data's units"))
cat(sprintf("%20.12g  %20.12g  %s\n", standardised + 0, found + 0, names), sep = ""))";

constexpr std::string_view kGlmnet = R"(
  # By default glmnet stops after a few digits. From version 5 it takes these settings in a list.
  precision <- {}
  if (packageVersion("glmnet") >= "5.0") precision <- list(control = precision)
  # It refuses a single column, and ignores this one of zeros.
  fit <- do.call(glmnet::glmnet, c(list(cbind(x, 0), {}), precision))
  head(as.numeric(fit$beta), -1)
)";

constexpr std::string_view kRidge = R"(
  # With no L1 penalty glmnet may not converge, so this takes the SVD.
  {} / spread
)";

const char* compared_with_screen(const Regression& regression) {
  return regression.standardized ? "standardised" : "found";
}

}  // namespace

bool script_holds_data(const Regression& regression) {
  return regression.samples.rows() * (regression.samples.columns() + 1) <= kMostCellsInScript;
}

std::string python_script(const Regression& regression, const std::string& csv) {
  const Parts parts(regression);
  std::string estimator = scikit_learn_estimator(regression);
  const std::string kind = estimator.substr(0, estimator.find('('));
  const bool inside = script_holds_data(regression);
  const std::string data =
      inside ? fill("{}\ndata = np.array([{}\n], dtype=float).reshape(-1, len(names))", {kDataNote, parts.data.text})
             : fill(
                   "{}{}\nwith open({}, encoding=\"utf-8\", newline=\"\") as file:\n"
                   "    next(csv.reader(file))\n    data = np.loadtxt(file, delimiter=\",\", ndmin=2)",
                   {kDataNote, kFileNote, literal(csv)});
  if (kind == "LinearRegression") estimator = kPythonLeastSquares;
  const bool iterates = kind == "Lasso" || kind == "ElasticNet";
  if (iterates && regression.samples.rows() > regression.samples.columns()) {
    estimator += "\n    model.set_params(precompute=True)";
  }
  std::string after_fit;
  if (const Penalty& penalty = regression.penalty; regression.family == Family::kBinomial && suits_glmnet(penalty)) {
    estimator += kPythonBeforeSaga;
    const double share = penalty.l1_share();
    after_fit =
        fill(kPythonAfterSaga, {argument_text(penalty.lambda * share), argument_text(penalty.lambda * (1 - share))});
  }
  const FamilyCode& code = kFamilyCode[static_cast<int>(regression.family)];
  return fill(kPython, {parts.heading + (inside ? "" : "import csv\n\n"), code.python_imports, kind, parts.names.text,
                        parts.screen.text, data, regression.standardize ? "x[:, used].std(axis=0)" : "1", estimator,
                        code.python_target, after_fit, code.python_centre,
                        regression.standardized ? kPythonStandardizedWeights : kPythonWeights, code.python_loss,
                        compared_with_screen(regression)});
}

std::string r_script(const Regression& regression, const std::string& csv) {
  const Parts parts(regression);
  const std::string data =
      script_holds_data(regression)
          ? fill("{}\ndata <- matrix(c({}\n), ncol = length(names), byrow = TRUE)", {kDataNote, parts.data.text})
          : fill("{}{}\ndata <- as.matrix(read.csv({}, check.names = FALSE, colClasses = \"numeric\"))",
                 {kDataNote, kFileNote, literal(csv)});
  const std::string fit = suits_glmnet(regression.penalty)
                              ? fill(kGlmnet, {kGlmnetPrecision, glmnet_arguments(regression)})
                              : fill(kRidge, {ridge_in_r(regression, "\n  ")});
  const FamilyCode& code = kFamilyCode[static_cast<int>(regression.family)];
  return fill(
      kR, {parts.heading, parts.names.text, parts.screen.text, data, "{\n  x <- x[, used, drop = FALSE]" + fit + "}",
           code.r_centre, regression.standardized ? kRStandardizedWeights : kRWeights, code.r_loss,
           compared_with_screen(regression)});
}

}  // namespace reglab
