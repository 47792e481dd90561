#include "views/paint/Figures.h"

#include "views/paint/OutcomeBar.h"

namespace flakescope {

FigureMaker summaryFigures(SharedSnapshot snapshot) {
    return [snapshot = std::move(snapshot)](Figure figure) -> std::unique_ptr<Chart> {
        if (snapshot->runs().empty())
            return nullptr;
        switch (figure) {
        case Figure::Outcomes:
            return std::make_unique<OutcomeBar>(snapshot);
        default:
            return nullptr;
        }
    };
}

} // namespace flakescope
