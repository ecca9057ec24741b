// A user's C++ program: prints the optimum of the board on standard input, then the last strength
// that its callback saw. It instantiates templates that the library has inside too.
#include <exactmirrors.h>
#include <iostream>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

int main() {
    const std::string text(std::istreambuf_iterator<char>(std::cin), {});
    const std::unique_ptr<em_options, decltype(&em_options_free)> options(em_options_new(),
                                                                          em_options_free);
    std::vector<int> strengths;
    const auto record = [](const em_result *so_far, void *user) {
        static_cast<std::vector<int> *>(user)->push_back(em_result_strength(so_far));
    };
    em_board *board = nullptr;
    em_result *result = nullptr;
    const bool solved = options &&
                        em_options_set_progress(options.get(), record, &strengths) == EM_OK &&
                        em_board_parse(text.data(), text.size(), &board, nullptr) == EM_OK &&
                        em_solve(board, options.get(), &result, nullptr) == EM_OK;
    if (solved && !strengths.empty())
        std::cout << em_result_strength(result) << '\n' << strengths.back() << '\n';
    em_result_free(result);
    em_board_free(board);
    return solved ? 0 : 1;
}
