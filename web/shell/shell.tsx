import "./shell.css";
import { Button, Container, Text } from "@mantine/core";
import { Lock, Signpost } from "lucide-react";
import { type ReactNode, Suspense, useEffect, useState } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import type { Caller } from "../../server/contract/access.ts";
import { hasRole, type Role } from "../../server/model/account.ts";
import { absolute, insistOnSignIn } from "../api.ts";
import { Screen } from "../parts/screen.tsx";
import { OwnRole, useSession } from "../parts/session.tsx";
import { Empty, Failure, Loading } from "../parts/states.tsx";
import { useMapSetup } from "../parts/town.ts";
import { AccountMenu } from "./account-menu.tsx";
import { CatchFailure } from "./failed-screen.tsx";
import { useFirstVisit } from "./first-visit.ts";
import { SCREENS } from "./screens.ts";
import { SignIn, SignInAgain } from "./sign-in.tsx";

export function Shell(): ReactNode {
  const session = useSession();
  useEffect(insistOnSignIn, []);
  const [person, setPerson] = useState<Caller>();
  if (session.data?.role && session.data !== person) setPerson(session.data);
  if (person?.role)
    return (
      <OwnRole value={person.role}>
        {/* One person's open forms are not handed to the next. */}
        <Frame key={person.name} own={person.role} />
        {!session.data?.role && <SignInAgain name={person.kind === "account" ? person.name : ""} />}
      </OwnRole>
    );
  if (session.data) return <SignIn />;
  return (
    <Container component="main" size="xs" py="xl">
      {session.error ? (
        <Failure title="Cannot open geoglean" error={session.error} onRetry={session.refetch} />
      ) : (
        <Loading what="geoglean" />
      )}
    </Container>
  );
}

/** The bar along the top, and the screen that the address names. */
function Frame({ own }: { own: Role }): ReactNode {
  const { data, isFetched } = useMapSetup();
  const town = data?.town;
  const [location] = useLocation();
  useFirstVisit();
  return (
    <div className="shell">
      <header>
        <Link href="/" className="brand">
          <img src={absolute("/icon.svg")} alt="" width={28} height={28} />
          <Text span fw={700} truncate>
            {town?.name ?? "geoglean"}
          </Text>
        </Link>
        <Menu own={own} />
        <AccountMenu />
      </header>
      <main>
        <CatchFailure key={location}>
          <Suspense fallback={<Loading what="the screen" />}>
            {!isFetched && <Loading what="the town" />}
            {isFetched && (
              <Switch>
                {SCREENS.map(({ path, component: Component, role = "viewer" }) => (
                  <Route key={path} path={path}>
                    {hasRole(own, role) ? <Component /> : <NotAllowed least={role} />}
                  </Route>
                ))}
                <Route component={NoSuchScreen} />
              </Switch>
            )}
          </Suspense>
        </CatchFailure>
      </main>
    </div>
  );
}

function Menu({ own }: { own: Role }): ReactNode {
  const [location] = useLocation();
  const current = `/${location.split("/")[1]}`;
  return (
    <nav aria-label="Screens">
      {SCREENS.map(
        ({ path, menu, role = "viewer" }) =>
          menu &&
          hasRole(own, role) && (
            <Link key={path} href={path} aria-current={path === current ? "page" : undefined}>
              <menu.icon size={17} aria-hidden />
              <span>{menu.label}</span>
            </Link>
          ),
      )}
    </nav>
  );
}

function NotAllowed({ least }: { least: Role }): ReactNode {
  return (
    <Screen title="Not allowed">
      <Empty icon={Lock} title={`This screen takes the role ${least}`}>
        Ask an admin to change your role.
      </Empty>
    </Screen>
  );
}

function NoSuchScreen(): ReactNode {
  const action = (
    <Button component={Link} href="/">
      Go to the map
    </Button>
  );
  return (
    <Screen title="Not found">
      <Empty icon={Signpost} title="There is nothing at this address" action={action}>
        The link may be old, or cut short.
      </Empty>
    </Screen>
  );
}
