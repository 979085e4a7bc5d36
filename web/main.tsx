import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import { MantineProvider } from "@mantine/core";
import { Notifications, notifications } from "@mantine/notifications";
import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { lazy, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { Route, Router, Switch } from "wouter";
import { ApiError } from "./api.ts";
import { actOncePerGesture, noteChange } from "./parts/once.ts";
import { Declined, Questions } from "./parts/question.tsx";
import { SESSION_PATH } from "./parts/session.tsx";
import { MAP_PATH, type MapSetup } from "./parts/town.ts";
import { aroundNav, guardUnsavedWork } from "./parts/unsaved.ts";
import { setTownZone } from "./parts/wording.ts";
import { CatchFailure } from "./shell/failed-screen.tsx";
import { returnFocusFromDialogs } from "./shell/return-focus.ts";
import { Shell } from "./shell/shell.tsx";
import { readableColours, theme } from "./shell/theme.ts";

const EmbeddedMap = lazy(async () => ({ default: (await import("./map/embedded-map.tsx")).EmbeddedMap }));

const queries = new QueryClient({
  defaultOptions: {
    // A refusal would only come again.
    queries: {
      retry: (count, error) => count < 1 && error instanceof ApiError && error.status >= 500,
      networkMode: "always",
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onSuccess: (data, { queryKey }) => queryKey[0] === MAP_PATH && setTownZone((data as MapSetup).town?.timezone),
    onError: (error, { queryKey }) => queryKey[0] !== SESSION_PATH && noticeSignOut(error),
  }),
  mutationCache: new MutationCache({
    onMutate: noteChange,
    onError(error, _input, _result, { meta }): void {
      noticeSignOut(error);
      if (!meta?.quiet && !(error instanceof Declined))
        notifications.show({ color: "red", title: "That did not work", message: error.message, autoClose: false });
    },
  }),
});

/** When a session has ended, the shell asks to sign in again. When a role has changed, it offers what is left. */
function noticeSignOut(error: Error): void {
  if (error instanceof ApiError && [401, 403].includes(error.status))
    queries.invalidateQueries({ queryKey: [SESSION_PATH] });
}

actOncePerGesture();
guardUnsavedWork();
returnFocusFromDialogs();
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <MantineProvider theme={theme} cssVariablesResolver={readableColours} forceColorScheme="light">
      <Notifications />
      <Questions />
      <Router base={new URL(document.baseURI).pathname.slice(0, -1)} aroundNav={aroundNav}>
        <CatchFailure>
          <Switch>
            <Route path="/embed">
              <Suspense>
                <EmbeddedMap />
              </Suspense>
            </Route>
            <Route component={Shell} />
          </Switch>
        </CatchFailure>
      </Router>
    </MantineProvider>
  </QueryClientProvider>,
);
