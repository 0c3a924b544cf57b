package dev.opflip.frameworks;

import java.util.List;

/** Tag expressions, category class names or TestNG groups to include and exclude. */
public final class Groups {
    final List<String> included;
    final List<String> excluded;

    public Groups(List<String> included, List<String> excluded) {
        this.included = included;
        this.excluded = excluded;
    }
}
