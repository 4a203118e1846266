import type { Metadata } from "next";
import type { ReactNode } from "react";
import { EntryForm } from "@/components/account/entry-form";
import { signUpAction } from "../actions";

export const metadata: Metadata = { title: "Create an account" };

export default function SignUp(): ReactNode {
  return <EntryForm purpose="sign-up" action={signUpAction} />;
}
