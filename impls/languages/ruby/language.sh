# shellcheck shell=sh disable=SC2034 # scripts/make/build-languages.sh reads this, and says how
extension=rb runtime=ruby
version() { ruby --version; }
commands() {
    program ruby ruby "$1"
    # The option holds only for code that is compiled after it is set.
    program ruby-tco ruby -e \
        'RubyVM::InstructionSequence.compile_option = {tailcall_optimization: true}; load ARGV.shift' "$1"
}
