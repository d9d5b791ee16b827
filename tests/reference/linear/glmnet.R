# Answers each line of JSON on standard input with glmnet's path, or its cross-validation, and the least time it took.
suppressPackageStartupMessages(library(glmnet))
# By default glmnet ends a path early, and moves lambdas at the extremes.
glmnet.control(fdev = 0, devmax = 1)

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  request <- jsonlite::fromJSON(line)
  numbers <- readBin(request$file, "double", request$rows * (request$columns + 1))
  x <- matrix(head(numbers, -request$rows), request$rows, byrow = TRUE)
  y <- tail(numbers, request$rows)
  family <- if (is.null(request$family)) "gaussian" else request$family
  control <- list(thresh = request$tolerance, maxit = 1e8)
  solve <- function(method, ...) {
    method(x, y, family = family, alpha = request$alpha, lambda = request$lambdas, standardize = request$standardize,
           control = control, ...)
  }
  least <- Inf
  end <- Sys.time() + request$seconds
  repeat {
    start <- Sys.time()
    fit <- if (is.null(request$folds)) solve(glmnet) else solve(cv.glmnet, foldid = request$folds + 1)$glmnet.fit
    least <- min(least, as.numeric(Sys.time() - start, units = "secs"))
    if (Sys.time() > end) break
  }
  reply <- list(seconds = least, intercepts = I(unname(fit$a0)), weights = unname(t(as.matrix(fit$beta))))
  cat(jsonlite::toJSON(reply, auto_unbox = TRUE, digits = I(17)), "\n")
  flush(stdout())
}
