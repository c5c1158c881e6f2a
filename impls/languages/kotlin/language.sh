# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=kt runtime=kotlinc
version() { echo "Kotlin, on $(java -version 2>&1 | head -n 1)"; }
compile() { kotlinc "$1" -include-runtime -d "$2/sum.jar"; }
commands() { program kotlin java -jar "$2/sum.jar"; }
