aic_script_test(docs.examples "" examples)
