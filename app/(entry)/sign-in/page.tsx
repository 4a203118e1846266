import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EntryForm } from "@/components/account/entry-form";
import { signInAction } from "../actions";

export const metadata: Metadata = { title: "Sign in" };

export default function SignIn(): ReactNode {
  return <EntryForm purpose="sign-in" action={signInAction} />;
}
