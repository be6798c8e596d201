# For kpt's function catalog. To submit it, make the paths URLs, and add `emails` and `license`.
image: localhost/krmkit/patch
description: Set, merge, default, remove and add, in every pod, custom kind and embedded file.
tags: [mutator]
sourceURL: functions/patch
examplePackageURLs: [examples/every-container]
